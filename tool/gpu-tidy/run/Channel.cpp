#include "tool/gpu-tidy/run/Channel.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Errno.h"
#include <array>
#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace clang::tidy::gpu {
namespace {

/// A task's number, with room for one descriptor.
struct Envelope {
  explicit Envelope(size_t &Task) : Data{&Task, sizeof Task} {
    Header.msg_iov = &Data;
    Header.msg_iovlen = 1;
    Header.msg_control = Control.data();
    Header.msg_controllen = Control.size();
  }

  iovec Data;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> Control{};
  msghdr Header{};
};

} // namespace

bool sendAll(int Socket, StringRef Bytes) {
  while (!Bytes.empty()) {
    const ssize_t Sent = llvm::sys::RetryAfterSignal(
        -1, ::send, Socket, Bytes.data(), Bytes.size(), MSG_NOSIGNAL);
    if (Sent < 0)
      return false;
    Bytes = Bytes.drop_front(Sent);
  }
  return true;
}

bool sendRequest(int Socket, ForkRequest Request) {
  Envelope Letter(Request.Task);
  cmsghdr *Rights = CMSG_FIRSTHDR(&Letter.Header);
  Rights->cmsg_level = SOL_SOCKET;
  Rights->cmsg_type = SCM_RIGHTS;
  Rights->cmsg_len = CMSG_LEN(sizeof(int));
  std::memcpy(CMSG_DATA(Rights), &Request.Channel, sizeof(int));
  return llvm::sys::RetryAfterSignal(-1, ::sendmsg, Socket, &Letter.Header,
                                     MSG_NOSIGNAL) > 0;
}

std::optional<ForkRequest> receiveRequest(int Socket) {
  ForkRequest Request{};
  Envelope Letter(Request.Task);
  if (llvm::sys::RetryAfterSignal(-1, ::recvmsg, Socket, &Letter.Header,
                                  MSG_WAITALL) <= 0 ||
      !CMSG_FIRSTHDR(&Letter.Header))
    return std::nullopt;
  std::memcpy(&Request.Channel, CMSG_DATA(CMSG_FIRSTHDR(&Letter.Header)),
              sizeof(int));
  return Request;
}

bool forkWorker(int Channel) {
  const pid_t Parent = ::getpid();
  if (::fork() != 0)
    return false;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit NoCore{0, 0};
  ::setrlimit(RLIMIT_CORE, &NoCore);
  const pid_t Own = ::getpid();
  if (::getppid() != Parent ||
      !sendAll(Channel, {reinterpret_cast<const char *>(&Own), sizeof Own}))
    ::_exit(1);
  return true;
}

} // namespace clang::tidy::gpu
