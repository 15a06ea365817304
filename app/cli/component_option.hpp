#pragma once

#include "command.hpp"

#include "experiment/catalogue.hpp"

namespace edgewise::cli {

/// The same option, for which the shell offers the ids of this kind of component.
inline Option naming(ComponentKind kind, Option option) {
    for (const Descriptor& descriptor : descriptors(kind)) {
        option.choices.push_back(descriptor.id);
    }
    return option;
}

} // namespace edgewise::cli
