// A file's first rows, under a list for each column in which its role is chosen.
#pragma once

#include "formats/import_preview.hpp"

#include <QTableWidget>

namespace edgewise::ui {

class PreviewTable : public QTableWidget {
public:
    /// Is given the options source-column, target-column and time-column. An empty one is left to the reader.
    explicit PreviewTable(std::function<void(const Settings&)> onRoles);

    void setPreview(ImportPreview preview, bool withRoles);

private:
    enum Role { Unused, Source, Target, Time };

    void showRoles();
    void assign(std::size_t index, Role role);

    std::function<void(const Settings&)> onRoles_;
    ImportPreview preview_;
};

} // namespace edgewise::ui
