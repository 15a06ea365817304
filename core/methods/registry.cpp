#include "methods/registry.hpp"

namespace edgewise {

const std::vector<Method>& methods() {
    static const std::vector<Method> all = [] {
        std::vector<Method> list;
        // Each line declares the function that a method's source file defines, and calls it.
#define ADD(make)                                                                                                      \
    extern Method make();                                                                                              \
    list.push_back(make())

        // heuristics
        ADD(commonNeighboursMethod);
        ADD(jaccardMethod);
        ADD(adamicAdarMethod);
        ADD(resourceAllocationMethod);
        ADD(preferentialAttachmentMethod);
        ADD(cosineMethod);
        ADD(leichtHolmeNewmanMethod);
        ADD(topologicalOverlapMethod);
        ADD(katzMethod);
        ADD(randomMethod);
        ADD(neHeuristicsMethod);

        // random walks
        ADD(deepWalkMethod);
        ADD(node2vecMethod);
        ADD(struc2vecMethod);
        ADD(metapath2vecMethod);
        ADD(watchYourStepMethod);

        // factorisation
        ADD(graphFactorizationMethod);
        ADD(graRepMethod);
        ADD(hopeMethod);
        ADD(laplacianEigenmapsMethod);
        ADD(locallyLinearEmbeddingMethod);
        ADD(mNmfMethod);
        ADD(aropeMethod);

        // neural
        ADD(sdneMethod);
        ADD(pruneMethod);
        ADD(verseMethod);

        // probabilistic
        ADD(lineMethod);
        ADD(cneMethod);

        // ensemble
        ADD(stackMethod);

#undef ADD
        return list;
    }();
    return all;
}

} // namespace edgewise
