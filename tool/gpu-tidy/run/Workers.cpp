#include "tool/gpu-tidy/run/Workers.h"
#include "tool/gpu-tidy/run/Channel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <map>
#include <poll.h>
#include <set>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clang::tidy::gpu {

void Worker::becomeHost() {
  sendAll(Channel, {&HostingMark, 1});
  while (const std::optional<ForkRequest> Request = receiveRequest(Channel)) {
    if (forkWorker(Request->Channel)) {
      ::close(Channel);
      *this = {Request->Task, Request->Channel};
      return;
    }
    ::close(Request->Channel);
    while (::waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
  while (::wait(nullptr) > 0) {
  }
  ::_exit(0);
}

void Worker::finish(StringRef Output) const {
  const uint64_t Size = Output.size();
  sendAll(Channel, {&OutputMark, 1});
  sendAll(Channel, {reinterpret_cast<const char *>(&Size), sizeof Size});
  sendAll(Channel, Output);
  ::_exit(0);
}

namespace {

using Clock = std::chrono::steady_clock;

constexpr int PollMilliseconds = 50;

struct Running {
  int Channel;
  Clock::time_point Start = Clock::now();
  std::string Received;
  /// Why it was killed.
  std::string Verdict;

  pid_t id() const {
    pid_t Id = 0;
    if (Received.size() >= sizeof Id)
      std::memcpy(&Id, Received.data(), sizeof Id);
    return Id;
  }
  StringRef message() const {
    return StringRef(Received).substr(sizeof(pid_t));
  }
  bool isHosting() const { return message().starts_with(HostingMark); }

  Expected<std::string> output() const {
    uint64_t Size = 0;
    const StringRef Rest = message().substr(1);
    if (Rest.size() >= sizeof Size) {
      std::memcpy(&Size, Rest.data(), sizeof Size);
      if (Rest.size() == sizeof Size + Size)
        return Rest.drop_front(sizeof Size).str();
    }
    return llvm::createStringError(Verdict.empty() ? "its worker crashed"
                                                   : Verdict);
  }
};

uint64_t residentBytes(pid_t Id) {
  const auto Pages =
      llvm::MemoryBuffer::getFileAsStream("/proc/" + Twine(Id) + "/statm");
  uint64_t Count = 0;
  if (Pages)
    (*Pages)->getBuffer().split(' ').second.split(' ').first.getAsInteger(
        10, Count);
  return Count * llvm::sys::Process::getPageSizeEstimate();
}

class Scheduler {
public:
  Scheduler(std::vector<Task> Tasks, const WorkerLimits &Limits,
            llvm::function_ref<void(Worker &)> Work, TaskHandler Handle)
      : Tasks(std::move(Tasks)), Limits(Limits), Work(Work), Handle(Handle),
        Guests(this->Tasks.size()) {
    for (const auto [Index, Each] : llvm::enumerate(this->Tasks)) {
      Waiting.insert(Index);
      if (Each.Host)
        ++Guests[*Each.Host];
    }
  }

  llvm::Error run(llvm::function_ref<void()> Meanwhile) {
    if (llvm::Error Problem = startReadyTasks())
      return Problem;
    if (Meanwhile)
      Meanwhile();
    while (!Waiting.empty() || !Live.empty()) {
      if (llvm::Error Problem = startReadyTasks())
        return Problem;
      listen();
      while (::waitpid(-1, nullptr, WNOHANG) > 0) {
      }
    }
    while (::wait(nullptr) > 0) {
    }
    return llvm::Error::success();
  }

private:
  llvm::Error startReadyTasks() {
    size_t Busy = llvm::count_if(
        Live, [](const auto &Each) { return !Each.second.isHosting(); });
    for (const size_t Index : llvm::make_early_inc_range(Waiting)) {
      if (Busy >= Limits.Jobs)
        break;
      const std::optional<size_t> Host = Tasks[Index].Host;
      if (Host && (!Live.count(*Host) || !Live.at(*Host).isHosting()))
        continue;
      if (llvm::Error Problem = start(Index))
        return Problem;
      Waiting.erase(Index);
      ++Busy;
    }
    return llvm::Error::success();
  }

  llvm::Error start(size_t Index) {
    std::array<int, 2> Ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) != 0)
      return llvm::createStringError("cannot start a worker: " +
                                     llvm::errnoAsErrorCode().message());
    Live.insert({Index, Running{Ends[0]}});
    if (const std::optional<size_t> Host = Tasks[Index].Host) {
      sendRequest(Live.at(*Host).Channel, {Index, Ends[1]});
    } else if (forkWorker(Ends[1])) {
      for (const Running &Other : llvm::make_second_range(Live))
        ::close(Other.Channel);
      Worker Self(Index, Ends[1]);
      Work(Self);
      ::_exit(1);
    }
    ::close(Ends[1]);
    return llvm::Error::success();
  }

  void listen() {
    std::vector<pollfd> Watched;
    for (const Running &Each : llvm::make_second_range(Live))
      Watched.push_back({Each.Channel, POLLIN, 0});
    ::poll(Watched.data(), Watched.size(), PollMilliseconds);
    std::vector<size_t> Ended;
    for (auto [Entry, Events] : llvm::zip(Live, Watched)) {
      if (Events.revents && !receive(Entry.second))
        Ended.push_back(Entry.first);
      else if (!Entry.second.isHosting())
        enforceLimits(Entry.second);
    }
    for (const size_t Index : Ended)
      end(Index);
  }

  static bool receive(Running &From) {
    std::array<char, 1 << 16> Buffer; // NOLINT(*-member-init): only written to.
    const ssize_t Count = ::read(From.Channel, Buffer.data(), Buffer.size());
    if (Count > 0)
      From.Received.append(Buffer.data(), Count);
    return Count > 0 || (Count < 0 && errno == EINTR);
  }

  void enforceLimits(Running &Each) const {
    if (Each.id() == 0 || !Each.Verdict.empty())
      return;
    if (Limits.Time.count() != 0 && Clock::now() - Each.Start > Limits.Time)
      Each.Verdict = llvm::formatv("took more than {0} s (--timeout)",
                                   Limits.Time.count());
    else if (Limits.Bytes != 0 && residentBytes(Each.id()) > Limits.Bytes)
      Each.Verdict = llvm::formatv("needed more than {0} MiB (--max-memory)",
                                   Limits.Bytes >> 20);
    if (!Each.Verdict.empty())
      ::kill(Each.id(), SIGKILL);
  }

  void end(size_t Index) {
    const Running Ended = std::move(Live.extract(Index).mapped());
    ::close(Ended.Channel);
    const std::optional<size_t> Host =
        std::exchange(Tasks[Index].Host, std::nullopt);
    if (Guests[Index] > 0)
      for (const size_t Other : Waiting)
        if (Tasks[Other].Host == Index) {
          Tasks[Other].Host = Host;
          if (Host)
            ++Guests[*Host];
        }
    if (Host && --Guests[*Host] == 0 && Live.count(*Host))
      ::shutdown(Live.at(*Host).Channel, SHUT_WR);
    if (!Tasks[Index].IsHost && Handle(Index, Ended.output()))
      Waiting.insert(Index);
  }

  std::vector<Task> Tasks;
  const WorkerLimits &Limits;
  llvm::function_ref<void(Worker &)> Work;
  TaskHandler Handle;
  /// For each host, how many of its tasks have not ended.
  std::vector<size_t> Guests;
  std::set<size_t> Waiting;
  std::map<size_t, Running> Live;
};

} // namespace

llvm::Error runTasks(std::vector<Task> Tasks, const WorkerLimits &Limits,
                     llvm::function_ref<void(Worker &)> Work,
                     TaskHandler Handle, llvm::function_ref<void()> Meanwhile) {
  return Scheduler(std::move(Tasks), Limits, Work, Handle).run(Meanwhile);
}

} // namespace clang::tidy::gpu
