#include "charts/colours.hpp"

#include "common/descriptions.hpp"
#include "common/theme.hpp"
#include "experiment/catalogue.hpp"
#include "experiment/typed_tasks.hpp"
#include "support/key.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace edgewise::ui {

namespace {

QColor between(std::span<const QRgb> stops, double position) {
    const double along = std::clamp(position, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    const auto mixed = [&](int (*channel)(QRgb)) {
        return qRound(std::lerp(channel(stops[below]), channel(stops[below + 1]), along - static_cast<double>(below)));
    };
    return {mixed(qRed), mixed(qGreen), mixed(qBlue)};
}

} // namespace

QColor scaleColour(double position) {
    static constexpr std::array<QRgb, 10> stops{0x440154, 0x482878, 0x3e4a89, 0x31688e, 0x26828e,
                                                0x1f9e89, 0x35b779, 0x6dcd59, 0xb4de2c, 0xfde725};
    return between(stops, position);
}

QColor divergingColour(double position) {
    static constexpr std::array<QRgb, 9> stops{0xb2182b, 0xd6604d, 0xf4a582, 0xfddbc7, 0xf2f2f2,
                                               0xd1e5f0, 0x92c5de, 0x4393c3, 0x2166ac};
    return between(stops, position);
}

QColor seriesColour(std::size_t place) {
    static constexpr std::array<QRgb, 8> hues{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                              0x56b4e9, 0xd55e00, 0xf0e442, 0x8b93a1};
    return hues[place % hues.size()];
}

QColor inkOn(const QColor& background) {
    const double luma = 0.299 * background.red() + 0.587 * background.green() + 0.114 * background.blue();
    return luma > 112 ? QColor(0x0c1016) : QColor(Qt::white);
}

QColor methodColour(std::string_view methodId) {
    static constexpr std::array<QRgb, 16> hues{0x3b7ddd, 0xf08bb8, 0x17a398, 0xa0693c, 0xedb120, 0x6fc7ef,
                                               0x8f9a2a, 0x9c3f8f, 0x8a63d2, 0x8b93a1, 0x55b547, 0xf47b20,
                                               0xdc3a45, 0x2b4a9e, 0x7fd9b0, 0xe04fc4};
    const auto shaded = [](std::size_t place, int percent) {
        return QColor(hues[place % hues.size()]).lighter(percent + (theme().dark ? 18 : 0));
    };
    if (methodId == chanceBaseline || methodId == degreeBaseline) {
        return methodId == chanceBaseline ? QColor(0xb4bac4) : theme().text;
    }
    const Descriptor* known = knownDescriptor(ComponentKind::Method, methodId);
    if (known == nullptr) {
        return shaded(Key{}.with(methodId).value, theme().dark ? 135 : 42); // further out than any built-in shade
    }
    const auto place = static_cast<std::size_t>(known - descriptors(ComponentKind::Method).data());
    // Each further round of the hues takes another shade. Typed methods never meet the first round's heuristics.
    constexpr std::array shades{100, 62, 82, 118};
    return shaded(place, suitsTask(methodId, linkPredictionTask) ? shades[place / hues.size() % shades.size()] : 104);
}

} // namespace edgewise::ui
