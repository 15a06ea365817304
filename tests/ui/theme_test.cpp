#include "common/theme.hpp"
#include "harness/fixtures.hpp"
#include "ui/user.hpp"

#include <QThreadPool>

using namespace edgewise;
using namespace edgewise::test;
using namespace edgewise::ui;

namespace {

constexpr std::array pages{Page::Start, Page::Networks, Page::Experiment, Page::Results, Page::Predict, Page::Learn};

/// Once it has stopped changing.
QImage pictureOf(User& user, Page page) {
    user.window.showPage(page);
    QImage picture;
    int calm = 0;
    user.waitUntil(
        [&] {
            const QImage last = std::exchange(picture, user.window.grab().toImage());
            const int busy = QThreadPool::globalInstance()->activeThreadCount() +
                             user.window.workspace().diskThread()->activeThreadCount();
            calm = busy == 0 && picture == last ? calm + 1 : 0;
            return calm == 12;
        },
        "a still picture");
    return picture;
}

void open(User& user, const std::filesystem::path& path) {
    user.window.open({path});
    user.figure();
}

} // namespace

class ThemeTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { applyTheme(false); }

    void afterASwitchEveryPageLooksAsIfOpenedInThatTheme() {
        const Folder folder;
        const auto path = folder.write("p.edgewise", fixture("format-1.edgewise"));
        std::map<Page, QImage> dark;
        applyTheme(true);
        {
            User user;
            open(user, path);
            for (const Page page : pages) {
                dark[page] = pictureOf(user, page);
            }
        }
        QCOMPARE(dark[Page::Start].pixelColor(200, 100), theme().window);

        applyTheme(false);
        User user;
        open(user, path);
        // The others have not been shown yet when the theme changes.
        for (const Page page : {Page::Learn, Page::Results, Page::Experiment}) {
            QVERIFY(pictureOf(user, page) != dark[page]);
        }
        applyTheme(true);
        for (const Page page : pages) {
            QTRY_COMPARE_WITH_TIMEOUT(pictureOf(user, page), dark[page], 30'000);
        }
    }
};

EDGEWISE_TEST(ThemeTest)
#include "theme_test.moc"
