// The promises that methods of every kind make. A contract test has one row of data per method, tagged with its id.
#pragma once

#include "harness/harness.hpp"
#include "support/descriptor.hpp"
#include "support/run_context.hpp"

namespace edgewise::test {

std::string currentId();
void addRowPerMethod(const std::vector<Descriptor>& descriptors);

/// That share of the quick budget, and the dimension if the method has one.
Settings smallBudget(const Descriptor& descriptor, double share, int dimension);

std::vector<Descriptor> descriptorsOf(const auto& registry) {
    std::vector<Descriptor> descriptors;
    descriptors.reserve(registry.size());
    for (const auto& each : registry) {
        descriptors.push_back(each.descriptor);
    }
    return descriptors;
}

} // namespace edgewise::test

/// A test of one registry inherits these test functions.
class MethodContract : public QObject {
    Q_OBJECT

protected:
    MethodContract(std::vector<edgewise::Descriptor> descriptors, std::size_t fewestProgressReports);

    void addMethods() const;
    /// Runs the current method on a network large enough for several chunks of parallel work.
    virtual void runMedium(edgewise::RunSettings settings) const = 0;

private slots:
    void idsAndTitlesAreUnique();
    void descriptorIsComplete_data() { addMethods(); }
    void descriptorIsComplete();
    void progressRisesToOne_data() { addMethods(); }
    void progressRisesToOne();
    void workStopsWhenAsked_data() { addMethods(); }
    void workStopsWhenAsked();

private:
    std::vector<edgewise::Descriptor> descriptors_;
    std::size_t fewestProgressReports_;
};
