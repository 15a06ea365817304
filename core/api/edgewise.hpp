// Edgewise as a library. This is the only installed header, and what it declares stays from one release to the next.
// Bad input throws a std::runtime_error that says what is wrong, where, and what to do.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace edgewise::api {

/// Names and values as on the command line, without the dashes: {{"train-fraction", "0.5,0.8"}, {"tune", "true"}}.
using Settings = std::map<std::string, std::string>;

/// One row of `edgewise-cli run --format json`, by column name. A column that does not apply is in neither map.
struct Row {
    /// "auc", "repeat", "seconds" and the other numbers.
    std::map<std::string, double> numbers;
    /// "status", "message" and the other texts. Any other value stands here as JSON.
    std::map<std::string, std::string> texts;
};

/// A network in memory. Copies share it, and nothing changes it.
class Network {
public:
    /// `source` is what `--network` takes: a file, a folder, "builtin:ID" or the id of a fetched network.
    explicit Network(const std::string& source, const Settings& importOptions = {});

    /// Both are of the main component.
    [[nodiscard]] std::size_t nodeCount() const;
    [[nodiscard]] std::size_t edgeCount() const;

    /// Runs a method ("ID" or "ID:PRESET") with its `parameters`, under the experiment's `options`, on `threads` cores
    /// (0: all). Returns a row per repeat and combination of options. A job that fails throws nothing: its rows have a
    /// "status" other than "ok". The jobs run in the edgewise-cli that was installed with this library.
    [[nodiscard]] std::vector<Row> evaluate(const std::string& method, const Settings& parameters = {},
                                            const Settings& options = {}, int threads = 0) const;

private:
    struct Content;
    std::shared_ptr<const Content> content_;
};

} // namespace edgewise::api
