#include "execution/slurm/options.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace edgewise {
namespace {

bool isNumber(std::string_view text) {
    return !text.empty() && text.size() <= 9 && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string checkedName(const std::string& name, std::string_view what) {
    if (printable(name) != name || name.find(' ') != std::string::npos) {
        throw InputError(fmt::format("Slurm's {} is a name without spaces, not '{}'", what, printable(name)));
    }
    return name;
}

std::string checkedMemory(const std::string& memory) {
    const bool hasUnit = !memory.empty() && std::string_view("KMGTkmgt").find(memory.back()) != std::string_view::npos;
    if (!memory.empty() && !isNumber(std::string_view(memory).substr(0, memory.size() - (hasUnit ? 1 : 0)))) {
        throw InputError(fmt::format(
            "Slurm's memory is a whole number of megabytes, or one with K, M, G or T, such as 16G; not '{}'",
            printable(memory)));
    }
    return memory;
}

Parameter textField(std::string id, std::string title, std::string explanation) {
    return {.id = std::move(id),
            .title = std::move(title),
            .explanation = std::move(explanation),
            .type = ParameterType::Text};
}

} // namespace

const Descriptor& slurmFields() {
    static const Descriptor fields = [] {
        Descriptor made{.id = "slurm", .title = "Slurm"};
        made.parameters = {
            textField("partition", "Partition", "Where the jobs queue. By default, the cluster chooses."),
            textField("account", "Account", "Who is charged. By default, your usual account."),
            textField("time", "Time", "For the longest job: minutes, H:MM:SS or DAYS-HOURS."),
            textField("memory", "Memory", "For the largest job, such as 500M or 16G."),
            {.id = "cores",
             .title = "Cores",
             .explanation = "For each job.",
             .defaultValue = "1",
             .minimum = 1,
             .maximum = 1024},
            textField("folder", "Shared folder", "One that the nodes see too. By default, the project's.")};
        return made;
    }();
    return fields;
}

SlurmOptions slurmOptions(const Settings& settings) {
    const Parameters values(slurmFields(), settings);
    const auto text = [&](std::string_view id) { return std::string(trimmed(values.text(id))); };
    SlurmOptions options;
    options.partition = checkedName(text("partition"), "partition");
    options.account = checkedName(text("account"), "account");
    options.time = text("time");
    slurmSeconds(options.time);
    options.memory = checkedMemory(text("memory"));
    options.cores = values.integer("cores");
    options.folder = text("folder");
    return options;
}

double slurmSeconds(const std::string& time) {
    // Each form is told by its separators, and gives the seconds in each of its numbers.
    static const std::map<std::string, std::vector<double>> forms{{"", {60}},
                                                                  {":", {60, 1}},
                                                                  {"::", {3600, 60, 1}},
                                                                  {"-", {86400, 3600}},
                                                                  {"-:", {86400, 3600, 60}},
                                                                  {"-::", {86400, 3600, 60, 1}}};
    if (time.empty()) {
        return 0;
    }
    std::string separators = time;
    std::erase_if(separators, [](char c) { return c >= '0' && c <= '9'; });
    const std::vector<std::string> numbers = pieces(time, "-:");
    const auto form = forms.find(separators);
    if (form == forms.end() || form->second.size() != numbers.size() || !std::ranges::all_of(numbers, isNumber)) {
        throw InputError(fmt::format(
            "Slurm's time is minutes, H:MM:SS or DAYS-HOURS, such as 90, 1:30:00 or 2-0; not '{}'", printable(time)));
    }
    double seconds = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        seconds += form->second[i] * std::stoi(numbers[i]);
    }
    return 60 * std::ceil(seconds / 60);
}

} // namespace edgewise
