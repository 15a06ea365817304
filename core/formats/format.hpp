// A network format is one source file that defines a Format, and one line in the table in network_file.cpp.
#pragma once

#include "formats/draft.hpp"
#include "formats/options.hpp"
#include "formats/sample.hpp"

namespace edgewise::formats {

struct Input {
    Source source;
    Options options;
    /// The first rows of a text file.
    Sample sample;
    RunContext context = RunContext();
};

struct Format {
    /// A value of the option file-format.
    std::string_view id;
    /// A binary format gets the file's bytes as they are.
    bool binary = false;
    /// Only a format of rows and columns gets a sample, and the limit on a line's length.
    bool tabular = true;
    /// From the file's name or content. It may refuse a file that could equally be a later format in the table.
    bool (*recognises)(const Input&) = nullptr;
    void (*read)(const Input&, Draft&) = nullptr;
};

/// In the order in which they are tried.
const std::vector<Format>& readableFormats();

/// Decodes and samples the source as far as that format needs.
const Format& chooseFormat(Input& input);

/// Of a source that is open.
ImportedNetwork readInput(Input input);

/// Calls `take` on each row of data, accounts for all other lines, and reports progress.
void forEachRow(const Input& input, Dialect dialect, Draft& draft, const std::function<void(const Rows&)>& take);

} // namespace edgewise::formats
