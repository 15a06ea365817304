#include "harness/harness.hpp"
#include "harness/instruction_sets.hpp"
#include "numerics/activation.hpp"
#include "numerics/adam.hpp"
#include "numerics/logistic_kernel.hpp"
#include "numerics/row_kernels.hpp"
#include "numerics/sparse_input.hpp"
#include "support/random.hpp"
#include "support/sorting.hpp"

using namespace edgewise;
using Eigen::ArrayXd;
using Eigen::Index;

namespace {

/// Some fill whole vectors, and some leave a remainder on every instruction set.
constexpr std::array widths{1, 7, 16, 33, 50, 128};

Matrix randomMatrix(Index rows, Index columns, Random& random) {
    Matrix values(rows, columns);
    std::generate_n(values.data(), values.size(), [&] { return static_cast<float>(random.uniform(-2, 2)); });
    return values;
}

ArrayXd entries(const Matrix& values) {
    return Eigen::ArrayXf::Map(values.data(), values.size()).cast<double>();
}

double distance(const Matrix& found, const ArrayXd& expected) {
    return (entries(found) - expected).abs().maxCoeff();
}

ArrayXd activated(Activation f, const ArrayXd& x) {
    switch (f) {
    case Activation::Relu:
        return x.max(0);
    case Activation::LeakyRelu:
        return x.max(0.2 * x);
    case Activation::Elu:
        return (x < 0).select(x.expm1(), x);
    case Activation::Softplus:
        return x.exp().log1p();
    case Activation::Sigmoid:
        break;
    }
    return 1 / (1 + (-x).exp());
}

} // namespace

class DenseKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { test::addInstructionSets(); }
    void init() { test::useInstructionSet(); }
    void cleanup() { test::restoreInstructionSet(); }

    void activationsAndTheirSlopesFollowTheFormulas() {
        Random random(Key{1});
        const Matrix x = 4 * randomMatrix(1, 53, random);
        const Matrix factors = randomMatrix(1, 53, random);
        using enum Activation;
        for (const Activation f : {Relu, LeakyRelu, Elu, Softplus, Sigmoid}) {
            Matrix y = x;
            applyActivation(f, {x.data(), 53}, y.data());
            VERIFY_NEAR(distance(y, activated(f, entries(x))), 0, 2e-6);
            Matrix sums = Matrix::Ones(1, 53);
            addActivationGradient(f, {y.data(), 53}, factors.data(), sums.data());
            const ArrayXd slopes = (activated(f, entries(x) + 1e-6) - activated(f, entries(x) - 1e-6)) / 2e-6;
            VERIFY_NEAR(distance(sums, 1 + slopes * entries(factors)), 0, 2e-6);
        }
        Matrix powers = -x.cwiseAbs();
        exponentiate({powers.data(), 53});
        VERIFY_NEAR(distance(powers, (-entries(x).abs()).exp()), 0, 1e-6);
    }

    void adamFollowsItsDefinition() {
        Random random(Key{2});
        Matrix values = randomMatrix(1, 53, random);
        ArrayXd expected = entries(values);
        ArrayXd m = ArrayXd::Zero(53);
        ArrayXd v = m;
        Adam adam({.rate = 0.1});
        for (int t = 1; t <= 4; ++t) {
            Matrix gradient = randomMatrix(1, 53, random);
            gradient.leftCols(t % 2 == 0 ? 32 : 0).setZero();
            m = 0.9 * m + 0.1 * entries(gradient);
            v = 0.999 * v + 0.001 * entries(gradient).square();
            expected -= 0.1 * m / (1 - std::pow(0.9, t)) / ((v / (1 - std::pow(0.999, t))).sqrt() + 1e-8);
            adam.step(values, gradient);
            QVERIFY(gradient.isZero(0));
        }
        VERIFY_NEAR(distance(values, expected), 0, 2e-6);
    }

    void sparseProductEqualsTheDenseOne() {
        Random random(Key{3});
        const Matrix full = randomMatrix(5, 9, random).cwiseMax(0);
        SparseInput sparse;
        for (const auto row : full.rowwise()) {
            sparse.addRow({}, 0);
            for (std::uint32_t column = 0; column < 9; ++column) {
                if (row[column] > 0) {
                    sparse.addToLastRow({column, row[column]});
                }
            }
        }
        for (const int width : widths) {
            const Matrix dense = randomMatrix(9, width, random);
            Matrix product(5, width);
            sparse.multiply(dense.data(), width, product.data());
            VERIFY_NEAR(distance(product, entries(full.lazyProduct(dense))), 0, 1e-5);
        }
    }

    void listedRowsAreMultipliedAndAdded() {
        Random random(Key{4});
        const std::vector<std::uint32_t> left{2, 0, 2};
        const std::vector<std::uint32_t> right{1, 1, 0};
        const std::array factors{0.5F, -1.0F, 2.0F};
        for (const std::size_t width : widths) {
            Matrix a = randomMatrix(3, static_cast<Index>(width), random);
            Matrix b = randomMatrix(2, static_cast<Index>(width), random);
            std::array dots{1.0F, 1.0F, 1.0F};
            addRowDots({1, width}, {a.data(), left, width}, {b.data(), right, width}, dots.data());
            Matrix expected = a;
            for (std::size_t i = 0; i < 3; ++i) {
                VERIFY_NEAR(dots[i], 1 + a.row(left[i]).dot(b.row(right[i])), 2e-5);
                expected.row(left[i]) += factors[i] * b.row(right[i]);
            }
            addScaledRows({1, width}, {a.data(), left, width}, {b.data(), right, width}, factors.data());
            VERIFY_NEAR(distance(a, entries(expected)), 0, 1e-6);
        }
    }

    void listedRowsAreSummed() {
        Random random(Key{7});
        using Table = Eigen::Matrix<double, 4, summedRowWidth, Eigen::RowMajor>;
        const Table table = randomMatrix(4, summedRowWidth, random).cast<double>();
        for (std::vector<std::uint32_t> rows; rows.size() < 6; rows.push_back(random.below(4))) {
            Eigen::RowVectorXd sum = Eigen::RowVectorXd::Ones(summedRowWidth);
            sumRows(table.data(), rows, sum.data());
            for (const std::uint32_t row : rows) {
                sum -= table.row(row);
            }
            VERIFY_NEAR(sum.norm(), 0, 1e-14);
        }
    }

    void aTileGivesEachModelItsLossAndGradient() {
        Random random(Key{5});
        constexpr Index rows = 101;
        for (const Index width : widths) {
            const Index columns = (width + 2) / 2 * 2;
            const Matrix features = randomMatrix(rows, width, random);
            const Matrix centre = randomMatrix(1, width, random);
            std::vector<float> tile(tileRows * columns, NAN);
            layOutTile(features.data(), rows, {centre.data(), static_cast<std::size_t>(width)}, tile.data());
            Eigen::MatrixXd x = Eigen::MatrixXd::Zero(rows, columns);
            x.col(0).setOnes();
            x.middleCols(1, width) = (features - centre.replicate(rows, 1)).cast<double>();

            Matrix signs = randomMatrix(1, tileRows, random).cwiseSign();
            signs.rightCols(tileRows - rows).setZero();
            const Eigen::ArrayXf folds = Eigen::ArrayXf::LinSpaced(tileRows, 0, modelsPerPass).floor();
            const Matrix weights = 0.1 * randomMatrix(modelsPerPass, columns, random);
            Eigen::MatrixXd sums(columns + 1, modelsPerPass);
            std::array<float, tileRows> curvatures{};
            std::vector<LogisticModel> models;
            for (Index k = 0; k < weights.rows(); ++k) {
                models.push_back({weights.row(k).data(), static_cast<float>(k), sums.col(k).data(), curvatures.data()});
                evaluateLogistic({tile.data(), signs.data(), folds.data(), tileRows, static_cast<std::size_t>(columns)},
                                 models);
                const ArrayXd counts = (folds.head(rows) != static_cast<float>(k)).cast<double>();
                const ArrayXd y = entries(signs).head(rows);
                const ArrayXd z = y * x.lazyProduct(weights.row(k).transpose().cast<double>()).array();
                const Eigen::VectorXd gradient = x.transpose().lazyProduct((-counts * y / (1 + z.exp())).matrix());
                VERIFY_NEAR((sums.col(k).head(columns) - gradient).cwiseAbs().maxCoeff(), 0, 1e-4);
                VERIFY_NEAR(sums(columns, k), (counts * (-z).exp().log1p()).sum(), 1e-4);
            }
        }
    }

    void sortingTellsTinyNumbersFromAMassOfZeros() {
        Random random(Key{8});
        for (const double sign : {1.0, -1.0}) {
            std::vector<double> numbers(30'000);
            for (int i = 1; i <= 30; ++i) {
                numbers[random.below(numbers.size())] = sign * i * 1e-20;
            }
            numbers.front() = sign * HUGE_VAL;
            std::vector<double> expected = numbers;
            std::ranges::sort(expected, std::greater());
            sortDescending(numbers);
            QVERIFY(numbers == expected);
        }
    }

    void sortingAgreesWithTheStandardLibrary() {
        Random random(Key{6});
        for (const std::size_t size : {0, 1, 5, 100, 3000}) {
            std::vector<double> numbers(size);
            std::ranges::generate(numbers, [&] { return std::round(random.normal() * 50); });
            std::vector<std::uint64_t> words(size);
            std::ranges::generate(words, [&] { return random() >> random.below(64); });
            auto expectedNumbers = numbers;
            auto expectedWords = words;
            std::ranges::sort(expectedNumbers, std::greater());
            std::ranges::sort(expectedWords);
            sortDescending(numbers);
            sortAscending(words);
            QVERIFY(numbers == expectedNumbers);
            QVERIFY(words == expectedWords);
        }
    }
};

EDGEWISE_TEST(DenseKernelsTest)
#include "dense_kernels_test.moc"
