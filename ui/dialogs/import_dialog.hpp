// How a network file is read: its first rows, the options that apply to it, and the counts that come of them.
#pragma once

#include "formats/import_preview.hpp"
#include "models/workspace.hpp"

#include <QDialog>

class QBoxLayout;
class QLabel;
class QTimer;

namespace edgewise::ui {

class PreviewTable;

class ImportDialog : public QDialog {
public:
    /// `former` is the network to replace.
    ImportDialog(QWidget* parent, Workspace& workspace, NetworkSource source, DatasetPointer former = nullptr);
    ~ImportDialog() override;

protected:
    bool focusNextPrevChild(bool next) override;

private:
    void makeFields();
    QWidget* makeField(const Parameter& option);
    [[nodiscard]] std::string valueOf(const Parameter& option) const;
    [[nodiscard]] std::vector<std::string> choicesOf(const Parameter& option) const;
    [[nodiscard]] bool isTyped() const;
    [[nodiscard]] bool hasRoles() const;
    [[nodiscard]] bool applies(const std::string& id) const;
    void updateFields();

    void change(const Settings& settings);
    void read();
    void showCounts(const DatasetPointer& dataset);
    void showRefusal(const QString& message);
    void pointOut(const QString& advice);
    void adopt();

    Workspace& workspace_;
    NetworkSource source_;
    DatasetPointer former_;
    ImportPreview preview_;
    /// What the present options give; null while that is unknown or refused.
    DatasetPointer dataset_;
    /// What the reader last said of its options.
    QString advice_;
    bool edited_ = false;
    bool adoptWhenRead_ = false;

    PreviewTable* table_;
    QLabel* noRows_;
    QLabel* counts_;
    QLabel* refusal_;
    QBoxLayout* notes_;
    QBoxLayout* fields_;
    QPushButton* accept_;
    QTimer* pause_;
    Tasks reading_;
};

} // namespace edgewise::ui
