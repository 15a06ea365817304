#include "ui/user.hpp"

#include "common/strings.hpp"
#include "pages/results_page.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>

namespace edgewise::test {

User::User() {
    window.runner().options().workerProgram = builtProgram("edgewise-cli");
    window.resize(1280, 690);
    window.show();
}

void User::waitUntil(const std::function<bool()>& condition, const QString& what) {
    if (!QTest::qWaitFor(condition, 120'000)) {
        qCritical("waited in vain for %s; the window says:\n%s", qPrintable(what), qPrintable(textOf(front())));
        throw std::runtime_error("the window did not respond as expected");
    }
}

QWidget& User::front() {
    return QApplication::activeModalWidget() != nullptr ? *QApplication::activeModalWidget() : window;
}

QWidget& User::findWidget(const QMetaObject& type, const QString& name) {
    QWidget* found = nullptr;
    waitUntil(
        [&] {
            for (QWidget* widget : front().findChildren<QWidget*>(name)) {
                found = widget->isVisible() && widget->isEnabled() && type.cast(widget) != nullptr ? widget : found;
            }
            return found != nullptr;
        },
        name);
    return *found;
}

void User::click(const QString& name) {
    auto& target = find<QAbstractButton>(name);
    QTest::mouseClick(&target, Qt::LeftButton, {}, {8, target.height() / 2});
}

void User::type(const QString& name, const QString& text) {
    auto& field = find<QLineEdit>(name);
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
}

void User::chooseMenu(const QString& name) {
    window.findChild<QAction*>(name)->trigger();
}

void User::chooseFile(const std::filesystem::path& path) {
    find<QLineEdit>("fileNameEdit").setText(ui::pathText(path));
    static_cast<QDialog&>(front()).accept();
}

void User::chooseTab(const QString& title) {
    auto& tabs = find<QTabBar>("Views");
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index) == title) {
            tabs.setCurrentIndex(index);
        }
    }
}

void User::choose(const QString& name, const QString& option) {
    auto& box = find<QComboBox>(name);
    waitUntil([&] { return box.findText(option) >= 0; }, option);
    box.setCurrentText(option);
    emit box.activated(box.currentIndex());
}

void User::clickCell(CellIndex index, Qt::KeyboardModifiers modifiers) {
    QApplication::processEvents(); // the details, if they have just opened, narrow the figure
    const QPoint middle = figure().cellRect(index).center();
    QTest::mouseClick(find<ui::FigureView>("Figure").viewport(), Qt::LeftButton, modifiers, middle);
}

QString User::textOf(const QWidget& widget) {
    QStringList lines;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        if (label->isVisible()) {
            lines << label->text();
        }
    }
    return lines.join('\n');
}

void User::waitForText(const QString& part) {
    waitUntil([&] { return textOf(front()).contains(part); }, part);
}

void User::addNetwork(const std::filesystem::path& path) {
    const std::size_t before = window.workspace().inputs().datasets.size();
    window.open({path});
    waitUntil([&] { return window.workspace().inputs().datasets.size() > before; }, "the network");
}

void User::openExperiment(const std::string& toml) {
    window.showPage(ui::Page::Start);
    window.open({folder.write("opened.toml", toml)});
    find("Methods");
    waitUntil([&] { return !window.workspace().isLoading(); }, "the experiment's networks");
}

void User::startRun() {
    window.showPage(ui::Page::Experiment);
    click("Run");
    find("Figure");
}

QString User::finishRun() {
    return find<QLabel>("Summary").text();
}

const ui::Figure& User::figure() {
    const auto* view = window.findChild<ui::FigureView*>();
    waitUntil([&] { return window.findChild<ui::ResultsPage*>()->isFresh() && view->isVisible(); }, "the figure");
    return *view->figure();
}

std::string cliqueChain(int count) {
    constexpr int size = 6;
    std::string text;
    const auto add = [&](int u, int v) { text += std::to_string(u) + ' ' + std::to_string(v) + '\n'; };
    for (int first = 0; first < count * size; first += size) {
        for (int u = first; u < first + size; ++u) {
            for (int v = u + 1; v < first + size; ++v) {
                add(u, v);
            }
        }
        if (first > 0) {
            add(first - 1, first);
        }
    }
    return text;
}

} // namespace edgewise::test
