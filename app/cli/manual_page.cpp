#include "reference.hpp"

#include "support/version.hpp"

#include <fmt/core.h>

namespace edgewise::cli {
namespace {

/// Text that roff prints as it is, so that flags and examples can be copied from the page.
std::string literal(std::string_view text) {
    static const std::map<char, std::string> escapes{{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'"', "\\(dq"}};
    std::string result = text.starts_with('.') ? "\\&" : "";
    for (const char letter : text) {
        result += escapes.contains(letter) ? escapes.at(letter) : std::string(1, letter);
    }
    return result;
}

std::string usage(const Option& option) {
    if (!option.isNamed()) {
        return fmt::format("\\fI{}\\fR", literal(option.name));
    }
    return fmt::format("\\fB{}\\fR", literal(option.name)) +
           (option.value.empty() ? "" : fmt::format(" \\fI{}\\fR", literal(option.value)));
}

std::string entry(const Option& option) {
    return fmt::format(".TP\n{}\n{}\n", usage(option), literal(option.help));
}

/// Each group of options but the usual one has a section of its own, since several commands may share it.
std::string section(const Command& command) {
    std::string synopsis = literal(command.name);
    std::string entries;
    std::string groups;
    for (const Option& option : command.options) {
        if (option.arity == Arity::Required) {
            synopsis += " " + usage(option);
        } else if (!option.isNamed()) {
            synopsis += " [" + usage(option) + "]";
        }
        const std::string pointer =
            fmt::format(".PP\nIt also takes the options under \\(lq{}\\(rq.\n", literal(option.group));
        if (option.group == Option().group) {
            entries += entry(option);
        } else if (groups.find(pointer) == std::string::npos) {
            groups += pointer;
        }
    }
    return fmt::format(".SS {}\n{}.\n{}{}.PP\nExample:\n.IP\n{}\n", synopsis, literal(command.help), entries, groups,
                       literal(command.example));
}

std::string groupSections(const std::vector<Command>& commands) {
    std::map<std::string, std::string> groups;
    for (const Command& command : commands) {
        for (const Option& option : command.options) {
            if (option.group != Option().group && groups[option.group].find(entry(option)) == std::string::npos) {
                groups[option.group] += entry(option);
            }
        }
    }
    std::string text;
    for (const auto& [name, entries] : groups) {
        text += fmt::format(".SS {}\n{}", literal(name), entries);
    }
    return text;
}

} // namespace

std::string manualPage(const std::vector<Command>& commands) {
    std::string sections;
    for (const Command& command : commands) {
        sections += section(command);
    }
    return fmt::format(R"(.TH EDGEWISE\-CLI 1 "" "Edgewise {}"
.nh
.ad l
.SH NAME
edgewise\-cli \- benchmark link prediction on networks, without a window
.SH SYNOPSIS
\fBedgewise\-cli\fR \fICOMMAND\fR [\fIARGUMENT\fR...] [\fIOPTION\fR...]
.br
\fBedgewise\-cli\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBedgewise\-cli \-\-version\fR
.SH DESCRIPTION
Finds out which method best predicts the links of a network.
Results go to standard output; progress, notes and errors to standard error.
Defaults stand in square brackets.
.SH COMMANDS
{}.SH GROUPS OF OPTIONS
{}.SH EXIT STATUS
{}
.SH SEE ALSO
.BR edgewise (1).
The manual is in share/doc/edgewise, beside the installed bin folder.
)",
                       version(), sections, groupSections(commands), exitStatuses);
}

} // namespace edgewise::cli
