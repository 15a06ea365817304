#include "reference.hpp"

#include "terminal.hpp"

#include "support/descriptor.hpp"

namespace edgewise::cli {

Command referenceCommand() {
    const auto run = [](const Arguments& arguments) {
        const Parameter kinds{.type = ParameterType::Choice, .choices = {"man", "bash"}};
        const bool isPage = checkedValue(kinds, arguments.one("KIND"), "KIND") == "man";
        std::vector<Command> shown = allCommands();
        std::erase_if(shown, [](const Command& command) { return command.help.empty(); });
        printResult(isPage ? manualPage(shown) : bashCompletion(shown));
        return done;
    };
    return {.name = "reference", .options = {{"KIND", "", "man or bash", Arity::Required}}, .run = run};
}

} // namespace edgewise::cli
