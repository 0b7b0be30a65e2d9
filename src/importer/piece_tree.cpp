#include "importer/piece_tree.h"

#include <algorithm>

#include "core/jobs.h"
#include "importer/deviation.h"
#include "importer/occluders.h"
#include "importer/simplify.h"

namespace firsthand {
namespace {

constexpr std::size_t leaf_triangles = 768;     // Fewer cull more closely, and take more draws.
constexpr std::size_t most_triangles = 16'384;  // A piece that could not be simplified below this is left alone.
constexpr std::size_t fewest_triangles = 6;

struct Located {
    vec3 middle;
    std::array<std::uint32_t, 3> corners;
};

struct Level {
    std::vector<std::uint32_t> indices;  // The patch's.
    float error;
    Liberty liberty;
};

// The simplest triangles that stand for the whole tree, and how far they stray.
float collect_coarsest(const PieceTree& tree, std::vector<std::uint32_t>& indices) {
    if (!tree.indices.empty()) {
        indices.insert(indices.end(), tree.indices.begin(), tree.indices.end());
        return tree.error;
    }
    float error = 0;
    for (const PieceTree& finer : tree.finer) {
        if (indices.size() <= 3 * most_triangles) error = std::max(error, collect_coarsest(finer, indices));
    }
    return error;
}

class Builder {
public:
    Builder(const RawSurface& surface, const PieceOptions& options, FunctionRef<void(std::size_t)> report)
        : surface_(surface), options_(options), report_(report) {}

    [[nodiscard]] PieceTree split(std::span<Located> triangles) const {
        if (triangles.size() <= leaf_triangles) return leaf(triangles);
        Bounds middles;
        for (const Located& triangle : triangles) middles.include(triangle.middle);
        const int axis = largest_axis(middles.size());
        const std::size_t half = triangles.size() / 2;
        std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](const Located& triangle) { return triangle.middle[axis]; });

        PieceTree tree{.error = infinity, .finer = std::vector<PieceTree>(2)};
        parallel_for(
            2, [&](std::size_t i) { tree.finer[i] = split(i == 0 ? triangles.first(half) : triangles.subspan(half)); });
        for (const PieceTree& finer : tree.finer) tree.bounds.include(finer.bounds);

        std::vector<std::uint32_t> source;
        const float source_error = collect_coarsest(tree, source);
        if (source.size() > 3 * most_triangles) return tree;
        const Patch patch(surface_, source);
        if (const std::optional<Level> level = simpler(patch, patch.indices, Liberty::cross_seams, false)) {
            tree.indices = patch.for_drawing(level->indices);
            tree.error = source_error + level->error;
        }
        return tree;
    }

    // Goes on halving the whole primitive, for when it is far away.
    [[nodiscard]] PieceTree add_distant_levels(PieceTree tree) const {
        std::vector<std::uint32_t> source;
        const float source_error = collect_coarsest(tree, source);
        if (source.size() > 3 * most_triangles) return tree;
        const Patch patch(surface_, source);
        for (std::vector<std::uint32_t> indices = patch.indices; indices.size() > 3 * fewest_triangles;) {
            std::optional<Level> level = simpler(patch, indices, Liberty::merge_parts, true);
            if (!level) break;
            indices = std::move(level->indices);
            PieceTree coarser{tree.bounds, source_error + level->error, patch.for_drawing(indices)};
            // A moved border may open a crack against another material, so that waits until the whole is small.
            if (options_.has_neighbours && level->liberty >= Liberty::move_border) {
                coarser.error = std::max(coarser.error, largest(tree.bounds.size()) / 50);
            }
            coarser.finer.push_back(std::move(tree));
            tree = std::move(coarser);
        }
        return tree;
    }

private:
    [[nodiscard]] PieceTree leaf(std::span<const Located> triangles) const {
        std::vector<std::uint32_t> indices;
        for (const Located& triangle : triangles)
            indices.insert(indices.end(), triangle.corners.begin(), triangle.corners.end());
        const Patch patch(surface_, indices);
        PieceTree tree{.indices = patch.for_drawing(patch.indices), .occluders = find_occluders(patch)};
        for (const vec3& position : patch.positions) tree.bounds.include(position);
        report_(triangles.size());
        return tree;
    }

    // Takes the least liberty that works; or, if `thorough`, whichever strays least.
    [[nodiscard]] std::optional<Level> simpler(const Patch& patch, const std::vector<std::uint32_t>& indices,
                                               Liberty most, bool thorough) const {
        std::optional<Level> best;
        for (const Liberty liberty :
             {Liberty::keep_seams, Liberty::cross_seams, Liberty::move_border, Liberty::merge_parts}) {
            if (liberty > most || (best && (!thorough || liberty > Liberty::cross_seams))) break;
            std::optional<std::vector<std::uint32_t>> simple = halve(patch, indices, liberty);
            if (!simple) continue;
            const float error = deviation(patch, *simple, options_.textured);
            if (!best || error < best->error) best = Level{std::move(*simple), error, liberty};
        }
        return best;
    }

    const RawSurface& surface_;
    const PieceOptions& options_;
    FunctionRef<void(std::size_t)> report_;
};

}  // namespace

PieceTree build_piece_tree(const RawSurface& surface, std::span<const std::uint32_t> indices,
                           const PieceOptions& options, FunctionRef<void(std::size_t)> report) {
    std::vector<Located> triangles;
    triangles.reserve(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        Bounds bounds;  // The two halves of a quad have the same box, and so stay together.
        for (const std::uint32_t corner : indices.subspan(i, 3)) bounds.include(surface.positions[corner]);
        triangles.push_back({bounds.center(), {indices[i], indices[i + 1], indices[i + 2]}});
    }
    const Builder builder(surface, options, report);
    return builder.add_distant_levels(builder.split(triangles));
}

}  // namespace firsthand
