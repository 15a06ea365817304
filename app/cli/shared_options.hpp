// Options that several commands have, and reading them.
#pragma once

#include "command.hpp"

#include "experiment/inputs.hpp"

namespace edgewise::cli {

/// One flag per import option.
std::vector<Option> importFlags();
/// Adds the import flags that were given to a file's own options.
NetworkSource withImportFlags(NetworkSource source, const Arguments& arguments);

/// The positional NETWORK, and loading it with the import flags.
Option networkArgument();
std::shared_ptr<const Dataset> loadNetworkArgument(const Arguments& arguments);
/// Says what was left out of the network or is in doubt, if anything.
void noteImport(const Dataset& dataset);

/// The flags of the experiment options with these ids; of all, if none is given.
std::vector<Option> experimentFlags(const std::vector<std::string>& ids = {});
void applyExperimentFlags(Experiment& experiment, const Arguments& arguments);

Option setFlag();
/// Applies each --set and --grid ID.NAME=VALUE to the methods with that id. It is a built-in one, or among `known`.
void applySetFlags(std::vector<MethodChoice>& methods, const Arguments& arguments,
                   const std::vector<MethodChoice>& known = {});
void noteUnusedSetFlags(const std::vector<MethodChoice>& methods, const Arguments& arguments);

Option threadsFlag();
int threadCount(const Arguments& arguments);

} // namespace edgewise::cli
