// What people call the nodes of a typed network, whose files identify them by ids.
#pragma once

#include "experiment/inputs.hpp"

namespace edgewise {

/// For each node of the dataset's `network`, its number in the typed network. The dataset is typed.
std::vector<Node> typedNodesOf(const Dataset& dataset);

/// One for each node of the dataset's `network`, or none if the files give no titles.
std::vector<std::string> titlesOf(const Dataset& dataset);

/// One for each node, to be read and searched for: "Ada Lovelace (71)", or the id alone where there is no title.
std::vector<std::string> labelsOf(const Dataset& dataset);

} // namespace edgewise
