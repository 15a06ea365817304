// An EvalNE configuration as an experiment, with an account of every setting that does not carry over.
#pragma once

#include "evalne/commands.hpp"

#include <filesystem>

namespace edgewise {

struct SettingRemark {
    /// "DIRECTED = True".
    std::string setting;
    /// What Edgewise does in its place, or why it cannot.
    std::string text;
    /// Nothing can stand in for the setting, so the file must be changed before it runs.
    bool blocks = false;
};

struct EvalneSetup {
    Experiment experiment;
    /// Those that block come first.
    std::vector<SettingRemark> remarks;
    std::vector<BuiltInOffer> offers;
    /// The id of the metric that the file asks to see; empty for the task's own.
    std::string metric;

    [[nodiscard]] bool isBlocked() const { return !remarks.empty() && remarks.front().blocks; }
};

/// By its ending .ini, or by its sections.
bool isEvalneFile(const std::filesystem::path& path);

/// Runs and evaluates nothing. Relative paths start from the working folder, as in EvalNE, if the first network is
/// found from there, and otherwise from the file's own. What is not an INI file of EvalNE's is an InputError.
EvalneSetup readEvalne(const std::filesystem::path& path);

/// With the offered method in place of the command.
void acceptOffer(Experiment& experiment, const BuiltInOffer& offer);

/// "walks = 10, p in 0.5, 1", and what it drops, as sentences.
std::string describe(const BuiltInOffer& offer);

} // namespace edgewise
