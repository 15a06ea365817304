#include "execution/worker.hpp"

#include "experiment/encoding.hpp"
#include "experiment/run_job.hpp"
#include "experiment/split_plan.hpp"
#include "experiment/typed_job.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/subprocess.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>

namespace edgewise {
namespace {

void tell(std::string_view tag, const std::string& value) {
    fmt::print("\n{}{}\n", tag, value); // a library may have left a line unfinished
    std::fflush(stdout);
}

TimedSplit sharedSplit(const Exchange& exchange, const Job& job, const Dataset& dataset) {
    const std::filesystem::path path = exchange.split(job.storedSplitKey);
    if (std::filesystem::exists(path)) {
        return decode<TimedSplit>(readFile(path));
    }
    const Stopwatch watch;
    TimedSplit made{.split = makeSplit(dataset, job.rows.front().axes), .seconds = watch.elapsed().wall};
    if (job.rows.front().axes.splitter != givenSplitter) {
        writeExchanged(path, encode(made));
    }
    return made;
}

/// The network and the split of the last job, which the next one often shares.
struct Snapshot {
    Dataset dataset;
    TimedSplit split;
    std::optional<Key> networkKey;
    std::optional<Key> splitKey;

    void keepOnlyFor(const Job& job) {
        if (networkKey != job.rows.front().axes.networkKey) {
            *this = {};
        } else if (splitKey != job.storedSplitKey) {
            split = {};
            splitKey.reset();
        }
    }

    /// Adds what keepOnlyFor() has left missing.
    void load(const Exchange& exchange, const Job& job) {
        const Axes& axes = job.rows.front().axes;
        if (!networkKey) {
            dataset = decode<Dataset>(readFile(exchange.network(axes.networkKey)));
            networkKey = axes.networkKey;
        }
        if (!splitKey && !axes.hasTypedTask()) {
            split = sharedSplit(exchange, job, dataset);
            splitKey = job.storedSplitKey;
        }
    }
};

void doJob(const Exchange& exchange, Key jobKey, int threads, Snapshot& snapshot) {
    tell(progressTag, "0");
    const auto job = decode<Job>(readFile(exchange.job(jobKey)));
    if (job.program) {
        attachGroupToParent();
        std::filesystem::create_directory(exchange.scratch(job.key));
        setenv("TMPDIR", std::filesystem::absolute(exchange.scratch(job.key)).c_str(), 1);
    }
    snapshot.keepOnlyFor(job);
    resetOwnPeak();
    const Axes& axes = job.rows.front().axes;
    const auto deliver = [&](const Result& result) {
        writeExchanged(exchange.result(job.key, result.row.key), encode(result));
        tell(resultTag, result.row.key.hex());
    };

    std::optional<Embedding> embedding;
    ResultRow loading;
    failOnError(loading, [&] {
        snapshot.load(exchange, job);
        if (job.embeddingKey) {
            embedding = decode<Embedding>(readFile(exchange.embedding(*job.embeddingKey)));
        }
    });
    if (loading.status == Status::Failed) {
        for (ResultRow row : job.rows) {
            row.status = loading.status;
            row.message = loading.message;
            deliver({.row = row});
        }
        return;
    }

    const auto onProgress = [told = std::make_shared<double>(0)](double fraction) {
        if (fraction >= *told + 0.005) {
            *told = fraction;
            tell(progressTag, fmt::format("{:.3f}", fraction));
        }
    };
    const RunContext context({}, {.threads = threads, .lockFree = axes.lockFree, .onProgress = onProgress});
    if (axes.hasTypedTask()) {
        runTypedJob(job, snapshot.dataset, embedding ? &*embedding : nullptr, context, deliver);
    } else {
        runJob(job, snapshot.dataset.network, snapshot.split, embedding ? &*embedding : nullptr, context, deliver);
    }
}

} // namespace

void writeExchanged(const std::filesystem::path& path, std::string_view bytes) {
    try {
        writeFile(path, bytes);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}. Make room there, or name another place (in TMPDIR, or as a cluster's shared "
                                     "folder), and run again",
                                     error.what()));
    }
}

void runWorker(const Exchange& exchange, Key firstJob, int threads) {
    attachToParent();
    Snapshot snapshot;
    doJob(exchange, firstJob, threads, snapshot);
    for (std::string line; std::getline(std::cin, line);) {
        doJob(exchange, Key::fromHex(line), threads, snapshot);
    }
}

} // namespace edgewise
