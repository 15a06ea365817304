#include "learning/linear_model.hpp"

#include "numerics/logistic_kernel.hpp"

#include <Eigen/QR>

namespace edgewise {

LinearModel fitInRowSpan(const Examples& examples, const std::function<LinearModel(const Examples&)>& fit) {
    keepBlasOnOneThread();
    const Matrix& features = examples.features;
    if (!isWide(features.rows(), features.cols())) {
        return fit(examples);
    }
    // With X' = QR, the columns of Q are the basis and those of R are the coordinates.
    const Eigen::HouseholderQR<Eigen::MatrixXd> qr(features.transpose().cast<double>());
    const Eigen::MatrixXd coordinates = qr.matrixQR().topRows(features.rows()).triangularView<Eigen::Upper>();
    LinearModel model = fit({coordinates.transpose().cast<float>(), examples.edgeCount});
    model.weights.conservativeResizeLike(Eigen::VectorXd::Zero(features.cols()));
    model.weights.applyOnTheLeft(qr.householderQ());
    return model;
}

FittedClassifier scoringByMargin(LinearModel model, Settings details) {
    auto score = [model = std::move(model)](const Matrix& features) {
        std::vector<double> margins(features.rows());
        rowProducts(features.data(), {model.weights.data(), static_cast<std::size_t>(model.weights.size())}, margins);
        for (double& margin : margins) {
            margin += model.intercept;
        }
        return margins;
    };
    return {.score = std::move(score), .details = std::move(details)};
}

} // namespace edgewise
