#include "command.hpp"
#include "terminal.hpp"

#include "datasets/fetch.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <csignal>

namespace edgewise::cli {
namespace {

volatile std::sig_atomic_t stopWanted = 0;

void fetch(const PublicNetwork& network, const Arguments& arguments) {
    ProgressBar bar;
    const auto checkStop = [](double) {
        if (stopWanted != 0) {
            throw Cancelled();
        }
    };
    const RunContext context({}, {.onProgress = checkStop, .onNote = [](const std::string& note) { printNote(note); }});
    const std::string byHand = fmt::format("edgewise-cli fetch {} --from PATH", network.id);
    if (arguments.has("--from")) {
        adoptCopy(network, arguments.one("--from"), context);
    } else if (fetchedPath(network) && !arguments.has("--again")) {
        printNote(fmt::format("{} has been fetched before.", network.name));
    } else if (network.address.empty()) {
        throw InputError(fmt::format("{} has no direct address. Get {} from {} and then run: {}", network.name,
                                     network.wanted(), network.page, byHand));
    } else {
        try {
            download(network, context,
                     [&](Transfer transfer) { bar.show(transfer.fraction(), network.name + ", " + transfer.text()); });
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}. Try again, or with a copy from elsewhere run: {}", error.what(), byHand));
        }
    }
    bar.clear();
    printNote(fmt::format("Use it with --network {}. If you publish with it, cite: {}", network.id, network.citation));
    printResult(fetchedPath(network).value().string() + '\n');
}

ExitCode run(const Arguments& arguments) {
    std::vector<PublicNetwork> networks;
    for (const std::string& id : pieces(arguments.one("ID"), ",")) {
        networks.push_back(publicNetwork(id));
    }
    if (networks.empty() || (networks.size() > 1 && arguments.has("--from"))) {
        throw InputError("name a network from 'edgewise-cli list datasets', and only one with --from");
    }
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int) { stopWanted = 1; });
    }
    ExitCode outcome = done;
    for (const PublicNetwork& network : networks) {
        try {
            fetch(network, arguments);
        } catch (const Cancelled&) {
            printNote(fmt::format("Cancelled. Nothing of {} was kept.", network.name));
            return interrupted;
        } catch (const InputError& error) {
            printError(error.what());
            outcome = badInput;
        }
    }
    return outcome;
}

} // namespace

Command fetchCommand() {
    return {.name = "fetch",
            .help = "Bring a public network into your cache",
            .example = "edgewise-cli fetch ppi,wikipedia",
            .options = {{"ID", "", "see 'list datasets'; several are joined by commas", Arity::Required},
                        {"--from", "PATH", "take this copy, and download nothing"},
                        {"--again", "", "download it even if the cache has it", Arity::Flag}},
            .run = run};
}

} // namespace edgewise::cli
