// The socket between the main process and one worker. A worker sends its
// process ID, then a mark: that it hosts, or that a size and an output follow.
#pragma once

#include "clang/Basic/LLVM.h"
#include <optional>

namespace clang::tidy::gpu {

constexpr char HostingMark = 'H';
constexpr char OutputMark = 'O';

struct ForkRequest {
  size_t Task;
  /// The new worker's end of its own socket.
  int Channel;
};

bool sendAll(int Socket, StringRef Bytes);
bool sendRequest(int Socket, ForkRequest Request);
/// Empty when the other end is closed.
std::optional<ForkRequest> receiveRequest(int Socket);

/// True in the new worker, which has greeted on \p Channel and will not outlive
/// its parent.
bool forkWorker(int Channel);

} // namespace clang::tidy::gpu
