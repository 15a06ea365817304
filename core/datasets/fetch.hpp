// Bringing a public network into the user's cache. It arrives whole and verified, or not at all.
#pragma once

#include "datasets/public_networks.hpp"
#include "support/run_context.hpp"

namespace edgewise {

struct Transfer {
    std::size_t bytes = 0;
    /// 0 if the server does not say.
    std::size_t total = 0;

    /// "1.2 of 3.4 MB".
    [[nodiscard]] std::string text() const;
    [[nodiscard]] double fraction() const;
};

/// The one function of Edgewise that uses the network. `context` can cancel it, and so can `onTransfer` by throwing.
void download(const PublicNetwork& network, const RunContext& context = RunContext(),
              const std::function<void(Transfer)>& onTransfer = {});

/// Takes the user's own copy, in any format, if its counts are right. A file is copied, and a typed folder linked.
/// A checksum that differs is only noted.
void adoptCopy(const PublicNetwork& network, const std::filesystem::path& path,
               const RunContext& context = RunContext());

} // namespace edgewise
