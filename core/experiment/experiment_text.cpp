// Writing an experiment or a study as TOML that reads back the same.
#include "experiment/experiment_file.hpp"

#include "experiment/inputs.hpp"
#include "experiment/options.hpp"
#include "experiment/tuning.hpp"
#include "experiment/view_keys.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace edgewise {
namespace {

std::string inQuotes(const std::string& text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

/// Bare where it would read back as the same text. (toml++ itself would write 0.8 as 0.80000000000000004.)
std::string literal(const std::string& text) {
    const auto number = parseReal(text);
    return text == "true" || text == "false" || (number && *number != 0 && shortest(*number) == text) || text == "0"
               ? text
               : inQuotes(text);
}

std::string listLiteral(Values values) {
    std::transform(values.begin(), values.end(), values.begin(), literal);
    return "[" + joined(values, ", ") + "]";
}

std::string pathLiteral(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const std::filesystem::path relative =
        folder.empty() ? std::filesystem::path() : path.lexically_relative(fullPath(folder.string()));
    return inQuotes(relative.empty() || *relative.begin() == ".." ? path.string() : relative.string());
}

std::string lines(const Settings& settings) {
    std::string text;
    for (const auto& [id, value] : settings) {
        text += fmt::format("{} = {}\n", id, literal(value));
    }
    return text;
}

std::string networkTable(std::string_view owner, const NetworkSource& source, const std::filesystem::path& folder) {
    const std::string location =
        source.kind == SourceKind::BuiltIn ? "builtin = " + inQuotes(source.location)
        : source.kind == SourceKind::Catalogue
            ? "dataset = " + inQuotes(source.location)
            : (source.kind == SourceKind::File ? "path = " : "split-dir = ") + pathLiteral(source.location, folder);
    return fmt::format("\n[[{}network]]\n{}\n{}{}", owner, location,
                       source.name.empty() ? "" : "name = " + inQuotes(source.name) + "\n", lines(source.options));
}

std::string programLines(const Program& program, const std::filesystem::path& folder) {
    Values files = program.files;
    std::ranges::transform(files, files.begin(), inQuotes);
    return fmt::format("command = {}\nfolder = {}\n{}{}", inQuotes(program.command),
                       pathLiteral(program.folder, folder),
                       files.empty() ? "" : fmt::format("files = [{}]\n", joined(files, ", ")), lines(program.options));
}

std::string methodTable(std::string_view owner, const MethodChoice& method, const std::filesystem::path& folder) {
    std::string text =
        fmt::format("\n[[{}method]]\nid = {}\n{}{}", owner, inQuotes(method.id),
                    method.program ? programLines(*method.program, folder) : "", lines(method.parameters));
    for (const auto& [id, values] : method.grid) {
        text += fmt::format("grid.{} = {}\n", id, listLiteral(gridValues(values)));
    }
    return text;
}

std::string line(std::string_view id, bool isList, const Values& values) {
    return fmt::format("{} = {}\n", id, isList ? listLiteral(values) : literal(values[0]));
}

std::string embeddingLine(const Experiment& experiment, const std::filesystem::path& folder) {
    Values paths;
    for (const std::string& path : experiment.embeddings) {
        paths.push_back(pathLiteral(path, folder));
    }
    return fmt::format("embedding = [{}]\n", joined(paths, ", "));
}

/// The names by which a figure can refer to the study's networks; nothing unless all of its own are among them.
std::optional<Values> networkNames(const Experiment& figure, const Experiment& study) {
    Values names;
    for (const NetworkSource& source : figure.networks) {
        if (source.name.empty() || std::ranges::count(study.networks, source) == 0) {
            return std::nullopt;
        }
        names.push_back(inQuotes(source.name));
    }
    return names;
}

/// Likewise the ids of its methods.
std::optional<Values> methodIds(const Experiment& figure, const Experiment& study) {
    Values ids;
    for (const MethodChoice& method : figure.methods) {
        if (methodsMeant({.id = method.id}, study.methods) != std::vector{method}) {
            return std::nullopt;
        }
        ids.push_back(inQuotes(method.id));
    }
    return ids;
}

/// With only what differs from the study and from a usual view.
std::string figureTable(const Figure& figure, const Experiment& study, const std::filesystem::path& folder) {
    const Experiment& own = figure.experiment;
    std::string text = fmt::format("\n[[figure]]\nid = {}\n", inQuotes(figure.id));
    for (const ViewKey& key : viewKeys()) {
        text += key.get(figure.view) != key.get({}) ? line(key.id, key.isList, key.get(figure.view)) : "";
    }
    for (const ExperimentOption& option : experimentOptions()) {
        if (option.get(own) != option.get(study) && !holdsForWholeStudy(option.parameter.id)) {
            text += line(option.parameter.id, option.isList, option.get(own));
        }
    }
    text += own.embeddings != study.embeddings ? embeddingLine(own, folder) : "";

    std::string tables;
    if (const auto names = networkNames(own, study); own.networks != study.networks && names) {
        text += fmt::format("network = [{}]\n", joined(*names, ", "));
    } else if (own.networks != study.networks) {
        for (const NetworkSource& source : own.networks) {
            tables += networkTable("figure.", source, folder);
        }
    }
    if (const auto ids = methodIds(own, study); own.methods != study.methods && ids) {
        text += fmt::format("method = [{}]\n", joined(*ids, ", "));
    } else if (own.methods != study.methods) {
        for (const MethodChoice& method : own.methods) {
            tables += methodTable("figure.", method, folder);
        }
    }
    return text + tables;
}

} // namespace

std::string toToml(const Experiment& experiment, const std::filesystem::path& folder) {
    std::string text = fmt::format("format = {}\n\n", experimentFormat);
    for (const ExperimentOption& option : experimentOptions()) {
        text += line(option.parameter.id, option.isList, option.get(experiment));
    }
    text += experiment.embeddings.empty() ? "" : embeddingLine(experiment, folder);
    for (const NetworkSource& source : experiment.networks) {
        text += networkTable("", source, folder);
    }
    for (const MethodChoice& method : experiment.methods) {
        text += methodTable("", method, folder);
    }
    return text;
}

std::string toToml(const Study& study, const std::filesystem::path& folder) {
    const Descriptor& about = study.descriptor;
    std::string text = about.title.empty() ? "" : fmt::format("title = {}\n", inQuotes(about.title));
    text += about.explanation.empty() ? "" : fmt::format("description = {}\n", inQuotes(about.explanation));
    text += toToml(study.experiment, folder);
    for (const Figure& figure : study.figures) {
        text += figure.wanted ? figureTable(figure, study.experiment, folder) : "";
    }
    return text;
}

} // namespace edgewise
