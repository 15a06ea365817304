#include "common/theme.hpp"

#include <QApplication>
#include <QDeadlineTimer>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPointer>
#include <QStyle>
#include <QSvgRenderer>
#include <QTimer>
#include <QWidget>

#include <atomic>
#include <vector>

namespace edgewise::ui {
namespace {

const Theme lightTheme{.dark = false,
                       .window = QColor(0xf4f5f8),
                       .surface = QColor(0xffffff),
                       .sunken = QColor(0xeceef3),
                       .line = QColor(0xdadee6),
                       .text = QColor(0x1c2230),
                       .muted = QColor(0x616a7c),
                       .accent = QColor(0x2f62d9),
                       .accentText = QColor(0x2857c4),
                       .accentSoft = QColor(0xe2eafc),
                       .danger = QColor(0xb3261e),
                       .dangerSoft = QColor(0xfcebe9)};

const Theme darkTheme{.dark = true,
                      .window = QColor(0x15181e),
                      .surface = QColor(0x1e222a),
                      .sunken = QColor(0x2a2f3a),
                      .line = QColor(0x363c49),
                      .text = QColor(0xe6e9ef),
                      .muted = QColor(0x9aa3b4),
                      .accent = QColor(0x3b6fe3),
                      .accentText = QColor(0x8fb2ff),
                      .accentSoft = QColor(0x25334f),
                      .danger = QColor(0xff9a90),
                      .dangerSoft = QColor(0x3d2527)};

std::atomic<const Theme*> currentTheme = &lightTheme;
thread_local int printThemes = 0;

QByteArray resource(const QString& name) {
    QFile file(":/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QByteArray drawing, Tint tint) : drawing_(std::move(drawing)), tint_(tint) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.5 : 1);
        QByteArray drawing = drawing_;
        QSvgRenderer(drawing.replace("currentColor", colour(mode).name().toLatin1())).render(painter, rect);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(drawing_, tint_); }

private:
    [[nodiscard]] QColor colour(QIcon::Mode mode) const {
        if (mode == QIcon::Disabled) {
            return theme().muted;
        }
        switch (mode == QIcon::Selected ? Tint::Accent : tint_) {
        case Tint::Muted:
            return theme().muted;
        case Tint::Accent:
            return theme().accentText;
        case Tint::Danger:
            return theme().danger;
        case Tint::OnAccent:
            return Qt::white;
        case Tint::Text:
            break;
        }
        return theme().text;
    }

    QByteArray drawing_;
    Tint tint_;
};

/// Where the palette keeps a colour of the style sheet. The sheet then serves both themes, and is never replaced,
/// which would restyle every widget at one go.
struct Token {
    const char* name;
    QPalette::ColorRole role;
    const char* roleName;
    QColor colour;
};

std::vector<Token> tokensOf(const Theme& colours) {
    return {{"window", QPalette::Window, "window", colours.window},
            {"surface", QPalette::Base, "base", colours.surface},
            {"sunken", QPalette::Midlight, "midlight", colours.sunken},
            {"line", QPalette::Mid, "mid", colours.line},
            {"text", QPalette::Text, "text", colours.text},
            {"muted", QPalette::Dark, "dark", colours.muted},
            {"accent", QPalette::Highlight, "highlight", colours.accent},
            {"accentHover", QPalette::Shadow, "shadow", colours.accent.darker(112)},
            {"accentText", QPalette::Link, "link", colours.accentText},
            {"accentSoft", QPalette::Light, "light", colours.accentSoft},
            {"danger", QPalette::BrightText, "bright-text", colours.danger},
            {"dangerSoft", QPalette::LinkVisited, "link-visited", colours.dangerSoft}};
}

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.surface, colours.window);
    for (const Token& token : tokensOf(colours)) {
        palette.setColor(token.role, token.colour);
    }
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.muted);
    }
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.surface);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

QString styleSheet() {
    QString sheet = QString::fromUtf8(resource("style.qss"));
    for (const Token& token : tokensOf(theme())) {
        sheet.replace(QString("var(%1)").arg(token.name), QString("palette(%1)").arg(token.roleName));
    }
    return sheet;
}

/// The style has looked up this widget's colours once, and must be made to do so again.
void restyle(QWidget& widget) {
    widget.setPalette(widget.palette());
    if (widget.testAttribute(Qt::WA_WState_Polished)) {
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
    QEvent change(QEvent::StyleChange);
    QApplication::sendEvent(&widget, &change);
}

/// A few at a time, so that the window goes on answering.
void restyleLater(QList<QPointer<QWidget>> widgets) {
    QTimer::singleShot(1, qApp, [widgets = std::move(widgets)]() mutable {
        for (const QDeadlineTimer turn(10); !widgets.empty() && !turn.hasExpired();) {
            if (const QPointer<QWidget> widget = widgets.takeFirst()) {
                restyle(*widget);
            }
        }
        if (!widgets.empty()) {
            restyleLater(std::move(widgets));
        }
    });
}

} // namespace

const Theme& theme() {
    return printThemes > 0 ? lightTheme : *currentTheme.load();
}

PrintTheme::PrintTheme() {
    ++printThemes;
}

PrintTheme::~PrintTheme() {
    --printThemes;
}

void applyTheme(bool dark) {
    currentTheme = dark ? &darkTheme : &lightTheme;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QFont font = QApplication::font();
        font.setFamilies({"Inter", font.family()});
        font.setPixelSize(13);
        QApplication::setFont(font);
        qApp->setStyleSheet(styleSheet());
    }
    QApplication::setPalette(paletteOf(theme()));

    QList<QPointer<QWidget>> visible;
    QList<QPointer<QWidget>> hidden;
    for (QWidget* widget : QApplication::allWidgets()) {
        (widget->isVisible() ? visible : hidden).append(widget);
    }
    for (const QPointer<QWidget>& widget : visible) {
        if (widget) {
            restyle(*widget);
        }
    }
    restyleLater(std::move(hidden));
}

QIcon icon(const QString& name, Tint tint) {
    return QIcon(new TintedIcon(resource("icons/" + name + ".svg"), tint));
}

QFont scaledFont(double scale, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPixelSize(qRound(QFontInfo(font).pixelSize() * scale));
    font.setWeight(weight);
    if (printThemes > 0) {
        font.setHintingPreference(QFont::PreferNoHinting); // so that text is as wide at any scale
    }
    return font;
}

} // namespace edgewise::ui
