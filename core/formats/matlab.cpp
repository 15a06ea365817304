// An adjacency matrix, sparse or dense, in a MATLAB file.
#include "formats/format.hpp"
#include "formats/matlab_elements.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <matio.h>

#include <cmath>
#include <functional>
#include <mutex>

namespace edgewise::formats {
namespace {

using File = std::unique_ptr<mat_t, decltype(&Mat_Close)>;
using Variable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

// matio reports faults through one global function, and HDF5 beneath it serves one thread at a time.
std::mutex matioMutex;
std::string matioFault;

void recordFault(int level, char* message) { // NOLINT(readability-non-const-parameter): matio's signature
    if (level <= MATIO_LOG_LEVEL_WARNING && matioFault.empty()) {
        matioFault = message;
    }
}

[[noreturn]] void refuseDamage(const Source& source) {
    source.refuse(fmt::format("is not a whole MATLAB file{}; it may be damaged or cut short",
                              matioFault.empty() ? "" : fmt::format(" ({})", trimmed(matioFault))));
}

bool isMatrix(const matvar_t& variable) {
    return variable.name != nullptr && variable.rank == 2 && variable.class_type >= MAT_C_SPARSE &&
           variable.class_type <= MAT_C_UINT64 && variable.dims[0] > 1 && variable.dims[1] > 1;
}

/// A variable of the file or a field of one, whose values have not been read yet.
struct StoredMatrix {
    std::shared_ptr<matvar_t> variable;
    matvar_t* matrix = nullptr;
    /// As MATLAB spells it: "A", or "Problem.A".
    std::string name;
};

std::vector<StoredMatrix> matricesIn(Variable variable) {
    const std::shared_ptr<matvar_t> shared = std::move(variable);
    if (isMatrix(*shared)) {
        return {{shared, shared.get(), shared->name}};
    }
    std::vector<StoredMatrix> matrices;
    if (shared->class_type == MAT_C_STRUCT && shared->name != nullptr && shared->data != nullptr && shared->rank == 2 &&
        shared->dims[0] == 1 && shared->dims[1] == 1) {
        for (unsigned place = 0; place < Mat_VarGetNumberOfFields(shared.get()); ++place) {
            if (matvar_t* field = Mat_VarGetStructFieldByIndex(shared.get(), place, 0);
                field != nullptr && isMatrix(*field)) {
                matrices.push_back({shared, field, fmt::format("{}.{}", shared->name, field->name)});
            }
        }
    }
    return matrices;
}

/// The benchmark's networks are named "network", and those of the SuiteSparse collection "Problem.A".
bool isWanted(std::string_view name, const Options& options) {
    return options.variable.empty() ? name == "network" || name == "Problem.A" : name == options.variable;
}

StoredMatrix chooseMatrix(mat_t* file, const Input& input) {
    std::vector<std::string> described;
    std::vector<StoredMatrix> candidates;
    while (Variable variable{Mat_VarReadNextInfo(file), Mat_VarFree}) {
        if (variable->class_type == MAT_C_SPARSE && Mat_GetVersion(file) == MAT_FT_MAT4) {
            // matio gives such a matrix the size of its list of entries until it is read.
            input.source.refuse("cannot read this format (a sparse matrix of MATLAB 4); save it as version 5 or later");
        }
        for (const StoredMatrix& stored : matricesIn(std::move(variable))) {
            if (isWanted(stored.name, input.options)) {
                return stored;
            }
            const std::size_t* size = stored.matrix->dims;
            described.push_back(fmt::format("{} ({} by {})", stored.name, size[0], size[1]));
            if (input.options.bipartite || size[0] == size[1]) {
                candidates.push_back(stored);
            }
        }
    }
    if (!matioFault.empty()) {
        refuseDamage(input.source);
    }
    if (described.empty()) {
        input.source.refuse("holds no matrix as a variable or as a field of one, and so no edges; save the adjacency "
                            "matrix as a variable of its own, which for a graph G is adjacency(G)");
    }
    if (described.size() == 1 && candidates.empty()) {
        input.source.refuse(fmt::format("its one matrix, {}, is not square; if its rows are edges, save it as CSV, and "
                                        "if rows and columns are different nodes, {}",
                                        described[0], setOption("bipartite", "true")));
    }
    const auto isVariable = [](const StoredMatrix& stored) { return stored.matrix == stored.variable.get(); };
    if (std::ranges::any_of(candidates, isVariable)) {
        std::erase_if(candidates, std::not_fn(isVariable));
    }
    if (candidates.size() != 1 || !input.options.variable.empty()) {
        input.source.refuse(fmt::format("holds no matrix named {}; {}",
                                        shown(input.options.variable.empty() ? "network" : input.options.variable),
                                        setOption("variable", "one of " + joined(described, ", "))));
    }
    return candidates[0];
}

template <typename Number>
double element(const void* values, std::size_t i) {
    return static_cast<double>(static_cast<const Number*>(values)[i]);
}

/// Signs do not matter here, so whole numbers are told apart by their size alone.
auto elementReader(matio_types type) {
    const std::size_t size = Mat_SizeOf(type);
    return type == MAT_T_DOUBLE   ? element<double>
           : type == MAT_T_SINGLE ? element<float>
           : size == 8            ? element<std::uint64_t>
           : size == 4            ? element<std::uint32_t>
           : size == 2            ? element<std::uint16_t>
                                  : element<std::uint8_t>;
}

/// Calls `use(row, column, value)` for each entry but zeros, column by column.
template <typename Use>
void forEachEntry(const matvar_t& matrix, const Input& input, const Use& use) {
    const std::size_t rows = matrix.dims[0];
    const std::size_t columns = matrix.dims[1];
    const auto* sparse = matrix.class_type == MAT_C_SPARSE ? static_cast<const mat_sparse_t*>(matrix.data) : nullptr;
    if (sparse != nullptr ? sparse->njc != columns + 1
                          : matrix.nbytes < rows * columns * Mat_SizeOf(matrix.data_type)) {
        refuseDamage(input.source);
    }
    const void* values = sparse != nullptr ? sparse->data : matrix.data;
    const auto valueAt = elementReader(matrix.data_type);
    for (std::size_t j = 0; j < columns; ++j) {
        const std::size_t first = sparse != nullptr ? sparse->jc[j] : j * rows;
        const std::size_t last = sparse != nullptr ? sparse->jc[j + 1] : first + rows;
        for (std::size_t k = first; k < last; ++k) {
            if (sparse != nullptr && (k >= sparse->nir || k >= sparse->ndata || sparse->ir[k] >= rows)) {
                refuseDamage(input.source);
            }
            if (const double value = valueAt(values, k); value != 0) {
                use(sparse != nullptr ? sparse->ir[k] : k - first, j, value);
            }
        }
        if (j % 1024 == 0) {
            input.context.progress(static_cast<double>(j) / static_cast<double>(columns));
        }
    }
}

void addEntries(const matvar_t& matrix, const Input& input, Draft& draft) {
    forEachEntry(matrix, input, [&](std::size_t i, std::size_t j, double value) {
        if (!std::isfinite(value)) {
            input.source.refuse(
                fmt::format("{}({}, {}) is {}; put 0 where there is no edge", matrix.name, i + 1, j + 1, value));
        }
        draft.addEntry(std::to_string(i), std::to_string(j), value);
    });
}

/// A small file that claims a large matrix is a bomb, or is lying.
std::size_t matrixLimit(const Source& source) {
    return std::min(wholeLimit, source.allowance);
}

bool isTooLarge(const matvar_t& matrix, const Source& source) {
    return matrix.class_type != MAT_C_SPARSE &&
           matrix.dims[0] >
               matrixLimit(source) / matrix.dims[1] / std::max<std::size_t>(1, Mat_SizeOfClass(matrix.class_type));
}

/// matio would unpack a variable of any size.
bool unpacksTooFar(mat_t* file, std::string_view name, const Source& source) {
    std::size_t count = 0;
    char* const* const listed = Mat_GetVersion(file) == MAT_FT_MAT5 ? Mat_GetDir(file, &count) : nullptr;
    for (std::size_t place = 0; listed != nullptr && place < count; ++place) {
        if (listed[place] != nullptr && listed[place] == name) {
            return elementUnpacksBeyond(source.content, place, matrixLimit(source));
        }
    }
    return false;
}

/// By custom, the matrix `group` has a row per node and a column per class.
void addClasses(mat_t* file, std::size_t nodes, const Input& input, Draft& draft) {
    const Variable found(Mat_VarReadInfo(file, "group"), Mat_VarFree);
    if (!found) {
        return;
    }
    const bool fits = isMatrix(*found) && found->dims[0] == nodes && found->isComplex == 0 &&
                      !isTooLarge(*found, input.source) && !unpacksTooFar(file, "group", input.source);
    const Variable group(fits ? Mat_VarRead(file, "group") : nullptr, Mat_VarFree);
    if (!group || group->data == nullptr || !matioFault.empty()) {
        draft.report.notes.emplace_back(
            "The variable group was set aside: it is not a whole matrix with a row per node and a column per class.");
        return;
    }
    forEachEntry(*group, input, [&](std::size_t i, std::size_t j, double value) {
        if (const std::string node = std::to_string(i); value > 0 && draft.nodes.contains(node)) {
            draft.memberships.push_back({draft.nodes.number(node), std::to_string(j)});
        }
    });
    draft.report.format += ", classes from group";
}

void read(const Input& input, Draft& draft) {
    input.source.requireWhole("MATLAB");
    const TemporaryFolder folder; // matio reads only files, and this one may have been compressed
    const std::filesystem::path copy = folder.path() / "network.mat";
    writeFile(copy, input.source.content);

    const std::lock_guard lock(matioMutex);
    matioFault.clear();
    Mat_LogInitFunc("edgewise", recordFault);
    const File file(Mat_Open(copy.c_str(), MAT_ACC_RDONLY), Mat_Close);
    // matio makes up what is missing from a variable of version 5.
    if (!file || (Mat_GetVersion(file.get()) == MAT_FT_MAT5 && endsWithinElement(input.source.content))) {
        refuseDamage(input.source);
    }
    const auto [variable, matrix, name] = chooseMatrix(file.get(), input);
    draft.declareMatrix(matrix->dims[0], matrix->dims[1], input.source);
    if (matrix->isComplex != 0) {
        input.source.refuse(fmt::format("{0} holds complex numbers; save abs({0}) instead", name));
    }
    if (isTooLarge(*matrix, input.source)) {
        input.source.refuse(fmt::format("{0} takes more than the limit of {1} bytes; save sparse({0}) instead", name,
                                        grouped(matrixLimit(input.source))));
    }
    if (unpacksTooFar(file.get(), variable->name, input.source)) {
        input.source.refuse(fmt::format("{} unpacks to more than the limit of {} bytes; save it as a CSV edge list",
                                        variable->name, grouped(matrixLimit(input.source))));
    }
    if (Mat_VarReadDataAll(file.get(), matrix) != 0 || matrix->data == nullptr || !matioFault.empty()) {
        refuseDamage(input.source);
    }
    draft.report.format = fmt::format("MATLAB matrix {}, nodes numbered from 0", shown(name));
    addEntries(*matrix, input, draft);
    if (!draft.bipartite && input.options.labels.empty() && name != "group") {
        addClasses(file.get(), matrix->dims[0], input, draft);
    }
}

bool recognises(const Input& input) {
    // People also give this ending to matrices saved as text.
    const std::string_view bytes = input.source.content.substr(0, 4096);
    const bool binary = bytes.find('\0') != std::string_view::npos || bytes.starts_with("MATLAB");
    return (input.source.name.ends_with(".mat") && binary) || bytes.starts_with("MATLAB 5.0 MAT") ||
           bytes.starts_with("MATLAB 7.3 MAT");
}

} // namespace

Format matlabFormat() {
    return {.id = "matlab", .binary = true, .tabular = false, .recognises = recognises, .read = read};
}

} // namespace edgewise::formats
