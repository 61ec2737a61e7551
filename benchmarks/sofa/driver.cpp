// Runs one problem of problems.json in SOFA, as problem.lua does in Trocar, and prints the result as JSON.
// The arguments are KEY=VALUE. Only stepping is timed.
#include <sofa/core/behavior/BaseMechanicalState.h>
#include <sofa/simpleapi/SimpleApi.h>
#include <sofa/simulation/Node.h>
#include <sofa/simulation/graph/init.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace {

using sofa::simpleapi::createChild;
using sofa::simpleapi::createObject;
using sofa::simpleapi::str;
using sofa::type::Vec3;
using Node = sofa::simulation::NodeSPtr;
using Component = sofa::core::objectmodel::BaseObject::SPtr;

constexpr double rate = 60, density = 1050, poisson = 0.45;
// The ball's spring on a node, in units of E × a cell's side. It gives by about 1% of the depth.
constexpr double penalty = 100;

struct Settings {
    std::map<std::string, std::string> values;

    const std::string &text(const std::string &key) const {
        if (!values.contains(key)) throw std::invalid_argument("no value for " + key);
        return values.at(key);
    }
    double operator[](const std::string &key) const { return std::stod(text(key)); }
    Vec3 vector(const std::string &prefix) const {
        return {(*this)[prefix + "x"], (*this)[prefix + "y"], (*this)[prefix + "z"]};
    }
    double cell() const { return (*this)["x"] / (*this)["resolution"]; }
    // A node enters a moving ball by a whole step's travel, which the full stiffness would make unstable.
    double ball_stiffness(double time) const {
        return penalty * (*this)["young"] * cell() * std::pow(std::min(time / (2 * (*this)["press_time"]), 1.0), 3);
    }
    Vec3 ball_centre(double time) const {
        const double depth = (*this)["depth"] * std::min(time / (*this)["press_time"], 1.0);
        return vector("point_") + Vec3(0, (*this)["radius"] - depth, 0);
    }
};

struct Scene {
    Node root, body;
    Component solver, ball;
};

Component add(const Node &node, const std::string &type, const std::map<std::string, std::string> &data = {}) {
    const Component component = createObject(node, type, data);
    if (!component) throw std::runtime_error("SOFA could not make a " + type);
    return component;
}

void add_elements(const Node &body, const Settings &settings) {
    const double young = settings["young"];
    const std::map<std::string, std::string> material = {{"youngModulus", str(young)}, {"poissonRatio", str(poisson)}};
    if (settings.text("elements") == "hexahedra") {
        add(body, "HexahedronSetTopologyContainer", {{"src", "@/grid/grid"}});
        add(body, "HexahedronSetGeometryAlgorithms");
        add(body, "HexahedronFEMForceField", material);
    } else {
        // Six to a cell, mirrored in alternate cells so that the mesh has no bias.
        add(body, "TetrahedronSetTopologyContainer", {{"name", "tetrahedra"}, {"position", "@/grid/grid.position"}});
        add(body, "TetrahedronSetTopologyModifier");
        add(body, "TetrahedronSetGeometryAlgorithms");
        add(body, "Hexa2TetraTopologicalMapping",
            {{"input", "@/grid/grid"}, {"output", "@tetrahedra"}, {"swapping", "true"}});
        const std::string moduli = str(young / (2 * (1 + poisson))) + " " + str(young / (3 * (1 - 2 * poisson)));
        if (settings.text("elements") == "neo-Hookean")
            add(body, "TetrahedronHyperelasticityFEMForceField",
                {{"materialName", "NeoHookean"}, {"ParameterSet", moduli}});
        else
            add(body, "FastTetrahedralCorotationalForceField", material);
    }
    add(body, "DiagonalMass", {{"massDensity", str(density)}});
}

Scene build(const Settings &settings) {
    Scene scene;
    scene.root = sofa::simpleapi::createRootNode(sofa::simulation::getSimulation(), "root");
    scene.root->setGravity({0, settings["gravity"], 0});
    add(scene.root, "DefaultAnimationLoop", {{"computeBoundingBox", "false"}});
    const Vec3 size = settings.vector("");
    sofa::type::Vec3i nodes;
    for (int axis = 0; axis < 3; axis++) nodes[axis] = int(std::lround(size[axis] / settings.cell())) + 1;
    add(createChild(scene.root, "grid"), "RegularGridTopology",
        {{"name", "grid"}, {"n", str(nodes)}, {"min", "0 0 0"}, {"max", str(size)}});

    scene.body = createChild(scene.root, "body");
    add(scene.body, "EulerImplicitSolver", {{"rayleighMass", settings.text("drag")}});
    // The default threshold is absolute, and in SI units it would end each solve at once.
    scene.solver = add(scene.body, "CGLinearSolver",
                       {{"iterations", settings.text("iterations")}, {"tolerance", "1e-2"}, {"threshold", "1e-40"}});
    add(scene.body, "MechanicalObject", {{"position", "@/grid/grid.position"}});
    add_elements(scene.body, settings);
    add(scene.body, "BoxROI", {{"name", "held"}, {"box", "-1 -1 -1 " + str(settings.vector("held_"))}});
    add(scene.body, "FixedProjectiveConstraint", {{"indices", "@held.indices"}});
    if (settings["radius"] > 0)
        scene.ball = add(scene.body, "SphereForceField", {{"radius", settings.text("radius")}, {"damping", "0"}});
    sofa::simulation::node::initRoot(scene.root.get());
    return scene;
}

std::vector<Vec3> positions(const Scene &scene) {
    const auto *state = scene.body->getMechanicalState();
    std::vector<Vec3> result;
    for (sofa::Index i = 0; i < state->getSize(); i++)
        result.emplace_back(state->getPX(i), state->getPY(i), state->getPZ(i));
    return result;
}

void move_ball(const Scene &scene, const Settings &settings, double time) {
    scene.ball->findData("center")->read(str(settings.ball_centre(time)));
    scene.ball->findData("stiffness")->read(str(settings.ball_stiffness(time)));
}

double force_on_ball(const Scene &scene, const Settings &settings) {
    const double end = settings["time"];
    double force = 0;
    for (const Vec3 &node : positions(scene)) {
        const Vec3 inward = settings.ball_centre(end) - node;
        force += settings.ball_stiffness(end) * std::max(settings["radius"] / inward.norm() - 1, 0.0) * inward.y();
    }
    return force;
}

size_t last_iterations(const Scene &scene) {
    using Graph = sofa::Data<std::map<std::string, sofa::type::vector<SReal>>>;
    return static_cast<Graph *>(scene.solver->findData("graph"))->getValue().at("Denominator").size();
}

void run(const Settings &settings) {
    const Scene scene = build(settings);
    const std::vector<Vec3> start = positions(scene);
    const Vec3 point = settings.vector("point_");
    const auto node = std::ranges::find_if(start, [&](const Vec3 &at) { return (at - point).norm() < 1e-6; });
    if (node == start.end()) throw std::invalid_argument("at this resolution the measured point is not a node");

    const long steps = std::lround(settings["time"] * rate);
    size_t iterations = 0;
    const auto began = std::chrono::steady_clock::now();
    for (long step = 1; step <= steps; step++) {
        if (scene.ball) move_ball(scene, settings, double(step) / rate);
        sofa::simulation::node::animate(scene.root.get(), 1 / rate);
        iterations += last_iterations(scene);
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - began;
    const double value =
        scene.ball ? force_on_ball(scene, settings) : positions(scene)[node - start.begin()].y() - point.y();
    std::printf("{\"value\": %.9g, \"seconds\": %.6g, \"work\": %.0f}\n", value, seconds.count(),
                double(iterations) / double(steps));
    sofa::simulation::node::unload(scene.root);
}

} // namespace

int main(int count, char **arguments) try {
    Settings settings;
    for (int i = 1; i < count; i++) {
        const std::string argument = arguments[i];
        settings.values[argument.substr(0, argument.find('='))] = argument.substr(argument.find('=') + 1);
    }
    sofa::simulation::graph::init();
    sofa::simpleapi::importPlugin("Sofa.Component");
    run(settings);
    sofa::simulation::graph::cleanup();
} catch (const std::exception &error) {
    std::fprintf(stderr, "sofa_driver: %s\n", error.what());
    return 2;
}
