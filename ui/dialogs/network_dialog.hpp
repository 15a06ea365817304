// The parameters of a built-in network. The dialog stays open until they work.
#pragma once

#include "models/workspace.hpp"

#include <QDialog>

class QBoxLayout;
class QLabel;

namespace edgewise::ui {

class NetworkDialog : public QDialog {
public:
    /// A source without a location lets the user choose among all. `former` is the network to replace.
    NetworkDialog(QWidget* parent, Workspace& workspace, NetworkSource source, DatasetPointer former = nullptr);

protected:
    bool focusNextPrevChild(bool next) override;

private:
    QWidget* makeChooser();
    void showForm();
    void showRefusal(const QString& message);
    void load();

    Workspace& workspace_;
    NetworkSource source_;
    DatasetPointer former_;
    QLabel* title_;
    QLabel* refusal_;
    QBoxLayout* form_;
    QPushButton* accept_;
    Tasks loading_;
};

} // namespace edgewise::ui
