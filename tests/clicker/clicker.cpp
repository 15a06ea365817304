#include "clicker/clicker.hpp"

#include "common/strings.hpp"

#include <QTest>
#include <QtWidgets>

namespace edgewise::test {
namespace {

/// None is a path that leads out of the working folder, or a number that is both allowed and costly.
const QStringList texts{
    "",     "0",    "1",      "2",   "3",           "8",          "40",    "-1",      "0.5",
    "0.99", "1e9",  "1e-300", "nan", "0.3, 0.8",    "2, 4",       ",",     " ",       "99999999999999999999",
    "a",    "katz", "Zoë 北", "&&",  "<b>bold</b>", "%1 {0} [*]", "'\"\\", "Heatmap", QString(300, 'w')};

const QList<QKeyCombination> keys{Qt::Key_Tab,
                                  Qt::SHIFT | Qt::Key_Backtab,
                                  Qt::Key_Return,
                                  Qt::Key_Space,
                                  Qt::Key_Up,
                                  Qt::Key_Down,
                                  Qt::Key_Left,
                                  Qt::Key_Right,
                                  Qt::Key_Home,
                                  Qt::Key_End,
                                  Qt::Key_PageUp,
                                  Qt::Key_PageDown,
                                  Qt::Key_Delete,
                                  Qt::Key_Backspace,
                                  Qt::Key_F2,
                                  Qt::Key_S,
                                  Qt::Key_Escape,
                                  Qt::SHIFT | Qt::Key_Down,
                                  Qt::SHIFT | Qt::Key_Right,
                                  Qt::CTRL | Qt::Key_A,
                                  Qt::CTRL | Qt::Key_C,
                                  Qt::CTRL | Qt::Key_Plus};

QString nameOf(const QWidget& widget) {
    const QWidget* named = &widget;
    while (named->parentWidget() != nullptr &&
           (named->objectName().isEmpty() || named->objectName().startsWith("qt_"))) {
        named = named->parentWidget();
    }
    return QString("%1 in '%2'").arg(widget.metaObject()->className(), named->objectName().left(40));
}

/// Controls, the viewports of lists, and what paints itself; not their parts, labels or containers.
bool isControl(const QWidget& widget) {
    const auto* area = qobject_cast<QAbstractScrollArea*>(widget.parentWidget());
    if (area != nullptr) {
        return area->viewport() == &widget && qobject_cast<const QScrollArea*>(area) == nullptr;
    }
    if (widget.inherits("QAbstractButton") || widget.inherits("QComboBox") || widget.inherits("QLineEdit") ||
        widget.inherits("QTabBar") || widget.inherits("QMenuBar")) {
        return true;
    }
    return widget.findChild<QWidget*>() == nullptr && !widget.inherits("QLabel") && widget.layout() == nullptr;
}

/// Through the window, as the system's events come, so that it is Qt that finds the widget, or blocks it.
template <typename Send>
std::function<void()> to(const QWidget& widget, const Send& send) {
    return [window = QPointer(widget.window()->windowHandle()), send] {
        if (window && window->isVisible()) {
            send(window.data());
        }
    };
}

std::function<void()> mouse(const QWidget& widget, QTest::MouseAction action, QPoint point,
                            Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {}) {
    return to(widget, [=, place = widget.mapTo(widget.window(), point)](QWindow* window) {
        if (QRect({}, window->size()).contains(place)) {
            QTest::mouseEvent(action, window, action == QTest::MouseMove ? Qt::NoButton : button, modifiers, place);
        }
    });
}

Steps click(const QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers = {}) {
    return {mouse(widget, QTest::MouseMove, point), mouse(widget, QTest::MousePress, point, Qt::LeftButton, modifiers),
            mouse(widget, QTest::MouseRelease, point, Qt::LeftButton, modifiers)};
}

Steps press(const QWidget& widget, QKeyCombination key) {
    return {to(widget,
               [key](QWindow* window) {
                   QTest::simulateEvent(window, true, key.key(), key.keyboardModifiers(), {}, false, -1);
               }),
            to(widget, [key](QWindow* window) {
                QTest::simulateEvent(window, false, key.key(), key.keyboardModifiers(), {}, false, -1);
            })};
}

} // namespace

Action Clicker::next(QWidget& window) {
    if (QWidget* popup = QApplication::activePopupWidget()) {
        return inPopup(*popup);
    }
    QWidget* dialog = QApplication::activeModalWidget();
    if (auto* chooser = qobject_cast<QFileDialog*>(dialog)) {
        return answer(*chooser);
    }
    QWidget& front = dialog != nullptr ? *dialog : window;
    front.activateWindow();
    if (dialog != nullptr && chance(4)) {
        return {"close " + nameOf(front), {[dialog] { dialog->close(); }}};
    }
    return dialog == nullptr && chance(14) ? atWindow(window) : onControl(front);
}

/// It is never clicked in, since that would lead anywhere.
Action Clicker::answer(QFileDialog& dialog) {
    std::filesystem::path path = oneOf(sandbox_.files());
    if (dialog.acceptMode() == QFileDialog::AcceptSave) {
        path = sandbox_.outputFolder() / oneOf(std::array{"a", "b", "<i>&c"});
    } else if (dialog.fileMode() == QFileDialog::Directory) {
        path = sandbox_.outputFolder();
    }
    if (chance(15)) {
        return {"cancel the file dialog", {[&dialog] { dialog.reject(); }}};
    }
    return {"choose " + ui::pathText(path.filename()) + " for " + dialog.windowTitle(), {[&dialog, path] {
                dialog.findChild<QLineEdit*>("fileNameEdit")->setText(ui::pathText(path));
                static_cast<QDialog&>(dialog).accept();
            }}};
}

Action Clicker::inPopup(QWidget& popup) {
    if (chance(12)) {
        return {"leave " + nameOf(popup), {[&popup] { popup.close(); }}};
    }
    const auto* menu = qobject_cast<QMenu*>(&popup);
    if (menu == nullptr || menu->isEmpty()) {
        return onControl(popup);
    }
    QAction* entry = oneOf(menu->actions());
    return {"menu entry " + entry->text(), click(popup, menu->actionGeometry(entry).center())};
}

Action Clicker::atWindow(QWidget& window) {
    if (chance(8)) {
        const QSize size{600 + random_.below(1200), 400 + random_.below(700)};
        return {"resize", {[&window, size] { window.resize(size); }}};
    }
    if (chance(12)) {
        const std::filesystem::path path = oneOf(sandbox_.files());
        return {"drop " + ui::pathText(path.filename()), {[&window, path] {
                    QMimeData data;
                    data.setUrls({QUrl::fromLocalFile(ui::pathText(path))});
                    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
                    QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
                    QApplication::sendEvent(&window, &enter);
                    QApplication::sendEvent(&window, &drop);
                }}};
    }
    if (chance(50)) { // the results have the most to try
        const int page = chance(40) ? 3 : random_.below(6);
        return {QString("page %1").arg(page + 1), press(window, Qt::CTRL | Qt::Key(Qt::Key_1 + page))};
    }
    QList<QAction*> commands = window.findChildren<QAction*>();
    commands.removeIf([](const QAction* command) { return command->shortcut().isEmpty(); });
    const QAction* command = oneOf(commands);
    return {"shortcut of " + command->text(), press(window, command->shortcut()[0])};
}

Action Clicker::onControl(QWidget& front) {
    QList<QWidget*> controls;
    for (QWidget* widget : front.findChildren<QWidget*>()) {
        if (widget->window() == &front && widget->isVisible() && widget->isEnabled() && !widget->size().isEmpty() &&
            isControl(*widget)) {
            const bool holdsMany =
                widget->inherits("QTabBar") || widget->inherits("QMenuBar") || widget->height() > 150;
            controls.insert(controls.size(), holdsMany ? 4 : 1, widget);
        }
    }
    QWidget& control = controls.empty() ? front : *oneOf(controls);
    for (QWidget* outer = control.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer)) {
            area->ensureWidgetVisible(&control);
        }
    }
    const bool takesText = control.inherits("QLineEdit") || qobject_cast<QPlainTextEdit*>(control.parent()) != nullptr;
    if (takesText && chance(75)) {
        const QString text = oneOf(texts);
        Steps steps = click(control, control.rect().center());
        std::ranges::move(press(control, Qt::CTRL | Qt::Key_A), std::back_inserter(steps));
        steps.push_back(to(control, [text](QWindow* window) {
            QTest::simulateEvent(window, true, text.isEmpty() ? Qt::Key_Delete : Qt::Key_unknown, {}, text, false, -1);
        }));
        return {"type '" + text.left(30) + "' into " + nameOf(control), steps};
    }
    return chance(15) ? withKeyboard(control) : withMouse(control);
}

QPoint Clicker::pointIn(QWidget& control) {
    if (const auto* bar = qobject_cast<QMenuBar*>(&control)) {
        return bar->actionGeometry(oneOf(bar->actions())).center();
    }
    const QPoint point{random_.below(control.width()), random_.below(control.height())};
    const bool atTick = control.inherits("QCheckBox") || (control.parent()->inherits("QTreeView") && chance(50));
    return atTick ? QPoint(point.x() % 48, point.y()) : point;
}

Action Clicker::withMouse(QWidget& control) {
    const QPoint point = control.isWindow() ? control.rect().center() : pointIn(control);
    const QString where = QString(" %1 at %2, %3").arg(nameOf(control)).arg(point.x()).arg(point.y());
    const QPoint global = control.mapToGlobal(point);
    const auto send = [target = QPointer(&control)](QEvent&& event) {
        if (target) {
            QApplication::sendEvent(target, &event);
        }
    };
    Steps steps = click(control, point,
                        chance(90)   ? Qt::NoModifier
                        : chance(50) ? Qt::ShiftModifier
                                     : Qt::ControlModifier);
    switch (random_.below(control.inherits("QAbstractButton") ? 40 : 12)) {
    case 0:
        std::ranges::copy(Steps(steps), std::back_inserter(steps));
        return {"click twice" + where, steps};
    case 1:
        return {"double-click" + where, {mouse(control, QTest::MouseDClick, point)}};
    case 2: {
        const QPoint end{random_.below(control.width()), random_.below(control.height())};
        steps.back() = mouse(control, QTest::MouseMove, end);
        steps.push_back(mouse(control, QTest::MouseRelease, end));
        return {"drag" + where, steps};
    }
    case 3: {
        const QPoint turn{0, 120 * (random_.below(9) - 4)};
        const Qt::KeyboardModifiers modifiers = chance(50) ? Qt::ControlModifier : Qt::NoModifier;
        return {"wheel" + where, {[=] {
                    send(QWheelEvent(point, global, {}, turn, Qt::NoButton, modifiers, Qt::NoScrollPhase, false));
                }}};
    }
    case 4:
        return {"hover over" + where, {steps.front(), [=] { send(QHelpEvent(QEvent::ToolTip, point, global)); }}};
    case 5:
        return {"right-click" + where, {[=] { send(QContextMenuEvent(QContextMenuEvent::Mouse, point, global)); }}};
    default:
        return {"click" + where, steps};
    }
}

Action Clicker::withKeyboard(QWidget& control) {
    const QKeyCombination key = oneOf(keys);
    control.setFocus(Qt::TabFocusReason);
    return {QKeySequence(key).toString() + " in " + nameOf(control), press(control, key)};
}

} // namespace edgewise::test
