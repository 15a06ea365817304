#include "common/widgets.hpp"

#include <QComboBox>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>
#include <QStyledItemDelegate>

namespace edgewise::ui {
namespace {

class IconLabel : public QWidget {
public:
    IconLabel(QIcon picture, int size) : picture_(std::move(picture)) { setFixedSize(size, size); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        picture_.paint(&painter, rect());
    }

private:
    QIcon picture_;
};

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<Part> parts, int spacing) {
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const Part& part : parts) {
        if (part.widget != nullptr) {
            layout->addWidget(part.widget, part.stretch);
        } else if (part.layout != nullptr) {
            layout->addLayout(part.layout, part.stretch);
        } else {
            layout->addStretch(part.stretch);
        }
    }
    return layout;
}

} // namespace

QLabel* label(const QString& text, const char* role) {
    auto* made = new QLabel;
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setProperty("role", role);
    return made;
}

QLabel* paragraph(const QString& text, const char* role) {
    QLabel* made = label(text, role);
    made->setWordWrap(true);
    made->setMinimumWidth(1);
    return made;
}

QPushButton* button(const QString& text, const QString& iconName, std::function<void()> onClick, const char* role) {
    auto* made = new QPushButton(text);
    made->setObjectName(QString(text).remove('&').remove(u'…'));
    made->setAccessibleName(made->objectName());
    made->setProperty("role", role);
    made->setFocusPolicy(Qt::TabFocus);
    made->setAutoDefault(true); // so that Enter presses the button that has the focus
    if (!iconName.isEmpty()) {
        made->setIcon(icon(iconName, qstrcmp(role, "primary") == 0 ? Tint::OnAccent : Tint::Text));
        made->setText(' ' + text); // Qt has no setting for the space after an icon
    }
    QObject::connect(made, &QPushButton::clicked, made, [made, onClick = std::move(onClick)] {
        // The second half of a double click still arrives after the first has closed the dialog.
        if (made->window()->isVisible()) {
            onClick();
        }
    });
    return made;
}

QPushButton* iconButton(const QString& name, const QString& iconName, std::function<void()> onClick) {
    QPushButton* made = button(name, iconName, std::move(onClick), "icon");
    made->setText({});
    made->setAccessibleName(name);
    made->setToolTip(name);
    return made;
}

QPushButton* menuButton(const QString& name, const QString& iconName) {
    QPushButton* made = iconButton(name, iconName, [] {});
    made->setMenu(new QMenu(made));
    return made;
}

QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& shortcut, std::function<void()> action) {
    QAction* made = menu->addAction(text);
    made->setObjectName(QString(text).remove('&').remove(u'…'));
    made->setShortcut(shortcut);
    QObject::connect(made, &QAction::triggered, menu, std::move(action));
    return made;
}

QComboBox* comboBox(const QString& name) {
    auto* made = new QComboBox;
    made->setObjectName(name);
    made->setAccessibleName(name);
    made->setItemDelegate(new QStyledItemDelegate(made));
    made->setMaxVisibleItems(20);
    return made;
}

QWidget* iconLabel(const QIcon& picture, int size) {
    return new IconLabel(picture, size);
}

QBoxLayout* row(std::initializer_list<Part> parts, int spacing) {
    return box(QBoxLayout::LeftToRight, parts, spacing);
}

QBoxLayout* column(std::initializer_list<Part> parts, int spacing) {
    return box(QBoxLayout::TopToBottom, parts, spacing);
}

QWidget* holder(QLayout* layout) {
    auto* made = new QWidget;
    made->setLayout(layout);
    return made;
}

QFrame* card(QLayout* layout, int margin) {
    auto* made = new QFrame;
    made->setProperty("role", "card");
    layout->setContentsMargins(margin, margin, margin, margin);
    made->setLayout(layout);
    return made;
}

QScrollArea* scrolling(QLayout* layout, int margin) {
    auto* area = new QScrollArea;
    layout->setContentsMargins(margin, margin, margin, margin);
    area->setWidget(holder(layout));
    area->widget()->setObjectName("scrolled");
    area->viewport()->setObjectName("viewport");
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QFrame* scrollingCard(QLayout* layout) {
    constexpr int rim = 3;
    return card(column({scrolling(layout, cardMargin - rim)}), rim);
}

void setPageLayout(QWidget* page, QLayout* layout) {
    layout->setContentsMargins(20, 14, 20, 16);
    page->setLayout(layout);
}

void clearLayout(QLayout* layout) {
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (item->layout() != nullptr) {
            clearLayout(item->layout());
        }
        if (QWidget* widget = item->widget()) {
            if (widget->isAncestorOf(widget->window()->focusWidget())) {
                widget->parentWidget()->setFocus(); // or it would jump to the sidebar, where an arrow changes the page
            }
            // It may be the very widget whose signal led here.
            widget->hide();
            widget->setObjectName({});
            widget->deleteLater();
        }
        delete item;
    }
}

QWidget* emptyState(const QString& iconName, const QString& title, const QString& advice, QLayout* actions) {
    QLabel* heading = paragraph(title, "subtitle");
    QLabel* text = paragraph(advice, "muted");
    heading->setAlignment(Qt::AlignCenter);
    text->setAlignment(Qt::AlignCenter);
    QBoxLayout* layout = column({{}, row({{}, iconLabel(icon(iconName, Tint::Muted), 40), {}}), heading, text}, 8);
    if (actions != nullptr) {
        layout->addSpacing(8);
        layout->addLayout(row({{}, actions, {}}));
    }
    layout->addStretch(1);
    return holder(layout);
}

QLayout* factList(const std::vector<Fact>& facts) {
    constexpr qsizetype longestUnwrapped = 16;
    QBoxLayout* list = column({}, 4);
    for (const Fact& fact : facts) {
        const bool longValue = fact.value.size() > longestUnwrapped;
        QLabel* name = paragraph(fact.name, fact.strong ? "heading" : "muted");
        QLabel* value = (longValue ? paragraph : label)(fact.value, fact.strong ? "heading" : "");
        name->setAlignment(Qt::AlignLeft | Qt::AlignTop);
        value->setAlignment(Qt::AlignRight | Qt::AlignTop);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        list->addLayout(row({{name, 1}, {value, longValue ? 2 : 0}}, 8));
    }
    return list;
}

} // namespace edgewise::ui
