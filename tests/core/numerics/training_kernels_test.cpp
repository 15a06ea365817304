#include "harness/harness.hpp"
#include "harness/instruction_sets.hpp"
#include "numerics/alias_table.hpp"
#include "numerics/contrastive_kernel.hpp"
#include "numerics/skip_gram_kernel.hpp"
#include "numerics/time_warping.hpp"
#include "numerics/vector_table.hpp"
#include "numerics/window_kernel.hpp"

#include <numeric>

using namespace edgewise;

namespace {

struct PlainUpdate {
    int input = 0;
    std::vector<int> outputs;
    std::uint64_t labels = 0;
    float rate = 0;
    bool distinct = false;
    Saturation saturation = Saturation::Skip;
};

double sigmoid(double z) {
    return 1 / (1 + std::exp(-z));
}

/// label - sigmoid(z), with the rule for large z.
double residual(double z, std::uint64_t label, Saturation saturation) {
    if (std::abs(z) < 6) {
        return static_cast<double>(label) - sigmoid(z);
    }
    return saturation == Saturation::Skip ? 0 : static_cast<double>(label) - (z > 0 ? 1 : 0);
}

/// Dot products are near 1 in size, times the square of `scale`.
VectorTable randomTable(std::size_t rows, int dimension, double scale, Random& random) {
    VectorTable table(rows, dimension);
    table.fillUniformly(3 * scale / std::pow(dimension, 0.25), random);
    return table;
}

/// The update as it is defined, one step after another, in double precision.
void applyPlainly(const PlainUpdate& update, Eigen::MatrixXd& rows) {
    Eigen::RowVectorXd error = Eigen::RowVectorXd::Zero(rows.cols());
    for (std::size_t k = 0; k < update.outputs.size(); ++k) {
        const double z = rows.row(update.input).dot(rows.row(update.outputs[k]));
        const double g = update.rate * residual(z, update.labels >> k & 1, update.saturation);
        error += g * rows.row(update.outputs[k]);
        rows.row(update.outputs[k]) += g * rows.row(update.input);
    }
    rows.row(update.input) += error;
}

void applyByKernel(const std::vector<PlainUpdate>& plain, VectorTable& table) {
    std::vector<std::vector<float*>> outputs;
    std::vector<SkipGramUpdate> updates;
    for (const PlainUpdate& update : plain) {
        std::vector<float*>& rows = outputs.emplace_back();
        for (const int output : update.outputs) {
            rows.push_back(table.row(output));
        }
        updates.push_back(
            {.input = table.row(update.input),
             .outputs = rows.data(),
             .labels = update.labels,
             .rate = update.rate,
             .outputCount = static_cast<std::uint32_t>(rows.size()),
             .distinct = update.distinct,
             .inputIsAnOutput = std::count(update.outputs.begin(), update.outputs.end(), update.input) > 0,
             .saturation = update.saturation});
    }
    VectorTable scratch(1, table.width());
    applySkipGramUpdates(updates, table.width(), scratch.row(0));
}

constexpr int inputRows = 3;
constexpr int outputRows = 64;

/// For every number of outputs, one update with distinct outputs one in which they are drawn from only a few, and one
/// in which the input is among them.
std::vector<PlainUpdate> updatesOfEverySize(Random& random) {
    std::vector<int> rows(outputRows);
    std::iota(rows.begin(), rows.end(), inputRows);
    std::vector<PlainUpdate> updates;
    for (int count = 0; count <= outputRows; ++count) {
        random.shuffle(rows);
        PlainUpdate update{
            random.below(inputRows), {rows.begin(), rows.begin() + count}, random(), 0.02F, count % 3 == 0};
        updates.push_back(update);
        update.distinct = false;
        std::generate(update.outputs.begin(), update.outputs.end(), [&] { return rows[random.below(5)]; });
        updates.push_back(update);
        if (count > 0) {
            update.outputs[random.below(count)] = update.input;
            update.saturation = Saturation::Clamp;
            updates.push_back(update);
        }
    }
    return updates;
}

/// A window of up to a dozen inputs from the rows after the outputs', among which some repeat.
struct RandomWindow {
    RandomWindow(VectorTable& table, Random& random) : indices(random.below(13)), width(table.width()) {
        for (int& index : indices) {
            index = outputRows + random.below(8);
            rows.push_back(table.row(index));
        }
    }

    [[nodiscard]] WalkWindow window() const { return {rows, rate, width}; }

    static constexpr float rate = 0.02F;
    std::vector<int> indices;
    std::vector<float*> rows;
    std::size_t width;
};

void applyPlainly(std::span<const std::uint32_t> sample, const ContrastiveRule& rule, Eigen::MatrixXd& rows) {
    auto x = rows.row(sample[0]);
    for (std::size_t place = 1; place < sample.size(); ++place) {
        auto y = rows.row(sample[place]);
        const double z = x.dot(y) - (place == 1 ? rule.positiveBias : rule.negativeBias);
        const double g = rule.rate * residual(z, place == 1 ? 1 : 0, Saturation::Clamp);
        y += g * x;
        x += g * y;
    }
}

/// By central differences, for a sample whose rows are 0, the positive 1, and the negatives 2 and 3.
Eigen::MatrixXd likelihoodGradient(Eigen::MatrixXd rows, double positiveBias, double negativeBias) {
    const auto logLikelihood = [&] {
        const Eigen::VectorXd z = rows * rows.row(0).transpose();
        return std::log(sigmoid(z[1] - positiveBias) * sigmoid(negativeBias - z[2]) * sigmoid(negativeBias - z[3]));
    };
    Eigen::MatrixXd gradient = rows;
    for (Eigen::Index i = 0; i < rows.size(); ++i) {
        rows(i) += 1e-5;
        const double above = logLikelihood();
        rows(i) -= 2e-5;
        gradient(i) = (above - logLikelihood()) / 2e-5;
        rows(i) += 1e-5;
    }
    return gradient;
}

double warpPlainly(const std::vector<ValueRun>& a, const std::vector<ValueRun>& b) {
    Eigen::MatrixXd table = Eigen::MatrixXd::Constant(std::ssize(a) + 1, std::ssize(b) + 1, HUGE_VAL);
    table(0, 0) = 0;
    for (int i = 0; i < std::ssize(a); ++i) {
        for (int j = 0; j < std::ssize(b); ++j) {
            const double ratio =
                static_cast<double>(std::max(a[i].value, b[j].value)) / std::min(a[i].value, b[j].value);
            table(i + 1, j + 1) = (ratio - 1) * std::max(a[i].count, b[j].count) + table.block(i, j, 2, 2).minCoeff();
        }
    }
    return table(std::ssize(a), std::ssize(b));
}

} // namespace

class TrainingKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { test::addInstructionSets(); }
    void init() { test::useInstructionSet(); }
    void cleanup() { test::restoreInstructionSet(); }

    void kernelAgreesWithThePlainUpdate() {
        Random random(Key{1});
        for (const int dimension : {1, 3, 15, 16, 17, 50, 128, 131}) {
            VectorTable table = randomTable(inputRows + outputRows, dimension, 1, random);
            Eigen::MatrixXd expected = table.matrix().cast<double>();
            const auto updates = updatesOfEverySize(random);
            for (const PlainUpdate& update : updates) {
                applyPlainly(update, expected);
            }
            applyByKernel(updates, table);
            VERIFY_NEAR((table.matrix().cast<double>() - expected).cwiseAbs().maxCoeff(), 0, 1e-5);
            QVERIFY(std::all_of(table.row(0) + dimension, table.row(1), [](float padding) { return padding == 0; }));
        }
    }

    void aSoftmaxWindowAgreesWithOneUpdateAfterAnother() {
        Random random(Key{6});
        for (const int dimension : {1, 17, 50, 128, 243}) {
            VectorTable table = randomTable(outputRows + 8, dimension, 1.7, random);
            Eigen::MatrixXd expected = table.matrix().cast<double>();
            std::vector<int> order(outputRows);
            std::iota(order.begin(), order.end(), 0);
            for (const int count : {0, 1, 2, 7, 8, 9, 12, 16, 17, 61, 63, 64}) {
                random.shuffle(order);
                PlainUpdate update{
                    .outputs = {order.begin(), order.begin() + count}, .labels = random(), .rate = RandomWindow::rate};
                const RandomWindow inputs(table, random);
                for (const int input : inputs.indices) {
                    update.input = input;
                    applyPlainly(update, expected);
                }
                std::vector<float*> outputs(count);
                std::ranges::transform(update.outputs, outputs.begin(), [&](int row) { return table.row(row); });
                applySoftmaxWindow(inputs.window(), outputs, update.labels);
            }
            VERIFY_NEAR((table.matrix().cast<double>() - expected).cwiseAbs().maxCoeff(), 0, 1e-5);
        }
    }

    void aSampledWindowAgreesWithOneUpdateAfterAnother() {
        Random random(Key{7});
        // With 64 rows to draw from, five negatives are mostly distinct, and 63 never are.
        const AliasTable noise(std::vector<double>(outputRows, 1));
        for (const int dimension : {1, 17, 50, 128, 243}) {
            for (const int count : {1, 5, 7, 8, 11, 63}) {
                VectorTable table = randomTable(outputRows + 8, dimension, 1.7, random);
                VectorTable scratch(1, dimension);
                Eigen::MatrixXd expected = table.matrix().cast<double>();
                QuickRandom draws{8};
                Negatives negatives(noise, table, count, draws);
                for (int centre = 0; centre < 8; ++centre) {
                    const RandomWindow inputs(table, random);
                    for (const int input : inputs.indices) {
                        PlainUpdate update{.input = input,
                                           .outputs = std::vector(1 + count, centre),
                                           .labels = 1,
                                           .rate = RandomWindow::rate};
                        std::generate_n(&update.outputs[1], count, [&] { return static_cast<int>(noise.draw(draws)); });
                        update.outputs.erase(std::remove(update.outputs.begin() + 1, update.outputs.end(), centre),
                                             update.outputs.end());
                        applyPlainly(update, expected);
                    }
                    applySampledWindow(inputs.window(), table.row(centre), negatives, scratch.row(0));
                }
                VERIFY_NEAR((table.matrix().cast<double>() - expected).cwiseAbs().maxCoeff(), 0, 1e-5);
            }
        }
    }

    void gainFollowsTheSigmoidAndSaturatesAtSix() {
        for (int sixteenths = -128; sixteenths <= 128; ++sixteenths) {
            for (const std::uint64_t label : {0, 1}) {
                // With x = (z, 1) and y = (1, 0), a step leaves g in the second place of y.
                const float z = static_cast<float>(sixteenths) / 16;
                for (const Saturation saturation : {Saturation::Skip, Saturation::Clamp}) {
                    VectorTable table(2, 2);
                    table.matrix() << z, 1, 1, 0;
                    applyByKernel({{.input = 0, .outputs = {1}, .labels = label, .rate = 1, .saturation = saturation}},
                                  table);
                    VERIFY_NEAR(table.row(1)[1], residual(z, label, saturation), 1e-6);
                }
            }
        }
    }

    void contrastiveKernelAgreesWithOneStepAfterAnother() {
        Random random(Key{3});
        // With 3 rows nearly every sample repeats one; with 400, some groups of samples overlap and some do not.
        for (const std::uint32_t rows : {3, 400}) {
            for (const int dimension : {1, 17, 128}) {
                const ContrastiveRule rule{
                    .negatives = 1 + random.below(5U), .rate = 0.01F, .positiveBias = 1, .negativeBias = 3};
                VectorTable table = randomTable(rows, dimension, 2, random);
                Eigen::MatrixXd expected = table.matrix().cast<double>();
                std::vector<std::uint32_t> samples(703 * rule.rowsPerSample());
                std::generate(samples.begin(), samples.end(), [&] { return random.below(rows); });
                for (std::size_t first = 0; first < samples.size(); first += rule.rowsPerSample()) {
                    applyPlainly({&samples[first], rule.rowsPerSample()}, rule, expected);
                }
                applyContrastiveSamples(samples, rule, table);
                VERIFY_NEAR((table.matrix().cast<double>() - expected).cwiseAbs().maxCoeff(), 0, 2e-5);
            }
        }
    }

    void stepsClimbTheGradientOfTheLikelihood() {
        Random random(Key{4});
        constexpr float rate = 0.001F;
        VectorTable table = randomTable(4, 5, 1, random);
        const Eigen::MatrixXd start = table.matrix().cast<double>();
        const auto slope = [&](VectorTable& moved) -> Eigen::MatrixXd {
            return (moved.matrix().cast<double>() - start) / rate;
        };

        VectorTable copy = table;
        applyByKernel({{.input = 0, .outputs = {1, 2, 3}, .labels = 1, .rate = rate}}, copy);
        QVERIFY(slope(copy).isApprox(likelihoodGradient(start, 0, 0), 1e-3));

        const std::vector<std::uint32_t> sample{0, 1, 2, 3};
        applyContrastiveSamples(sample, {.negatives = 2, .rate = rate, .positiveBias = 1, .negativeBias = 0.5}, table);
        QVERIFY(slope(table).isApprox(likelihoodGradient(start, 1, 0.5), 5e-3));
    }

    void warpingAgreesWithTheWholeTable() {
        Random random(Key{5});
        const auto runs = [&](std::size_t size) {
            std::vector<ValueRun> drawn(size);
            std::generate(drawn.begin(), drawn.end(), [&] {
                return ValueRun{static_cast<float>(random.uniform(0.5, 30)), static_cast<float>(1 + random.below(9))};
            });
            return drawn;
        };
        std::vector<float> scratch;
        for (const std::size_t left : {70, 1, 2, 7, 8, 9, 16, 33}) {
            for (const std::size_t right : {1, 2, 8, 17, 50}) {
                const auto a = runs(left);
                const auto b = runs(right);
                VERIFY_NEAR(warpingDistance(a, b, scratch) / warpPlainly(a, b), 1, 1e-5);
                QVERIFY(warpingDistance(a, a, scratch) == 0);
            }
        }
    }

    void aliasTableDrawsInProportionToTheWeights() {
        const std::vector<double> weights{0, 1, 10, 0.5, 0, 4, 4.5};
        const AliasTable table(weights);
        Random random(Key{2});
        QuickRandom quick{2};
        constexpr int draws = 400000;
        std::vector<double> shares(weights.size());
        for (int draw = 0; draw < draws; ++draw) {
            shares.at(draw % 2 == 0 ? table.draw(random) : table.draw(quick)) += 1.0 / draws;
        }
        for (std::size_t i = 0; i < weights.size(); ++i) {
            VERIFY_NEAR(shares[i], weights[i] / 20, 4 * std::sqrt(weights[i] / 20 / draws));
        }
    }
};

EDGEWISE_TEST(TrainingKernelsTest)
#include "training_kernels_test.moc"
