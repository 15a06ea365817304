#include "reference.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

namespace edgewise::cli {
namespace {

/// The branches of the script's `case` for one command. The last is for a word that is no flag's value.
std::string branches(const Command& command) {
    std::string text;
    std::vector<std::string> flags;
    std::vector<std::string> takeAnything;
    std::vector<std::string> arguments;
    for (const Option& option : command.options) {
        if (!option.isNamed()) {
            arguments.insert(arguments.end(), option.choices.begin(), option.choices.end());
            continue;
        }
        flags.push_back(option.name);
        const std::string pattern = fmt::format("'{} {}'", command.name, option.name);
        if (!option.choices.empty()) {
            text += fmt::format("    {}) words='{}' ;;\n", pattern, joined(option.choices, " "));
        } else if (option.arity != Arity::Flag) {
            takeAnything.push_back(pattern);
        }
    }
    if (!takeAnything.empty()) {
        text += fmt::format("    {}) ;;\n", joined(takeAnything, " | "));
    }
    return text + fmt::format("    '{} '*) words='{}' flags='{} --help' ;;\n", command.name, joined(arguments, " "),
                              joined(flags, " "));
}

} // namespace

std::string bashCompletion(const std::vector<Command>& commands) {
    std::vector<std::string> names;
    std::string cases;
    for (const Command& command : commands) {
        names.push_back(command.name);
        cases += branches(command);
    }
    return fmt::format(R"script(# shellcheck shell=bash
# Completion for edgewise-cli. Where it offers nothing, bash offers files.
_edgewise_cli() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command='' words='' flags=''
    ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
    # Bash makes three words of --flag=value.
    if [[ $word == = ]]; then
        word=''
    elif [[ $previous == = ]]; then
        previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    case "$command $previous" in
    ' '*) words='{}' flags='--help --version' ;;
{}    esac
    [[ $word != -* ]] || words=$flags
    local last=${{word##*,}} candidate
    COMPREPLY=()
    for candidate in $words; do
        [[ $candidate != "$last"* ]] || COMPREPLY+=("${{word%"$last"}}$candidate")
    done
}}
complete -o default -F _edgewise_cli edgewise-cli
)script",
                       joined(names, " "), cases);
}

} // namespace edgewise::cli
