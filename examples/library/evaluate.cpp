// Loads a network, and prints a method's AUC on each of two splits.
#include <edgewise/edgewise.hpp>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: evaluate NETWORK METHOD\n";
        return 2;
    }
    try {
        const edgewise::api::Network network(argv[1]);
        std::cerr << network.nodeCount() << " nodes, " << network.edgeCount() << " edges\n";

        const edgewise::api::Settings parameters; // the method's defaults
        const edgewise::api::Settings options{{"repeats", "2"}, {"train-fraction", "0.7"}};
        std::cout.precision(17);
        for (const edgewise::api::Row& row : network.evaluate(argv[2], parameters, options)) {
            if (row.texts.at("status") != "ok") {
                std::cerr << row.texts.at("message") << '\n';
                return 1;
            }
            std::cout << row.numbers.at("auc") << '\n';
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
    return 0;
}
