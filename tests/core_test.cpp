#include <rapidcheck.h>

#include "core/box_tree.h"
#include "core/text.h"
#include "support/sandbox.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

TEST(Math, SinCosAgreesWithTheLibraryAndIsExactAtRightAngles) {
    for (int tenths = -7200; tenths < 7200; tenths += 7) {
        EXPECT_NEAR(sin_cos(tenths / 10.0).sin, std::sin(glm::radians(tenths / 10.0)), 4e-15);
        EXPECT_NEAR(sin_cos(tenths / 10.0).cos, std::cos(glm::radians(tenths / 10.0)), 4e-15);
    }
    EXPECT_EQ(sin_cos(90).cos, 0);
    EXPECT_EQ(sin_cos(-270).sin, 1);
}

TEST(Math, YawTurnsLeftFromMinusZAndPitchLooksUp) {
    EXPECT_THAT(orientation({0, 0}) * dvec3(0, 0, -1), Near(0, 0, -1, 1e-12));
    EXPECT_THAT(orientation({90, 0}) * dvec3(0, 0, -1), Near(-1, 0, 0, 1e-12));
    EXPECT_THAT(orientation({90, 30}) * dvec3(0, 0, -1), Near(-std::sqrt(0.75), 0.5, 0, 1e-12));
    EXPECT_EQ(turned({170, 80}, {10, 20}), (Aim{180, 89}));
    EXPECT_EQ(turned({-170, -80}, {-10, -20}), (Aim{180, -89}));
}

TEST(Math, ATransformScalesThenTurnsAboutZYAndXThenMoves) {
    // (1,0,0) -> (2,0,0) -> (0,2,0) -> (0,2,0) -> (0,0,2).
    EXPECT_THAT(transform_point(compose({10, 20, 30}, {90, 90, 90}, {2, 3, 4}), {1, 0, 0}), Near(10, 20, 32, 0));
}

TEST(Text, LinesEndAnyWayAndCommentsNeedASpaceBeforeThem) {
    LineReader reader("a # one\r\n\r\n  b#c\t\r# two\nd");
    std::vector<std::pair<int, std::string>> lines;
    while (const std::optional<Line> line = reader.next()) lines.emplace_back(line->number, line->text);
    EXPECT_THAT(lines, ElementsAre(std::pair(1, "a"), std::pair(3, "b#c"), std::pair(5, "d")));
}

TEST(Text, NumbersAreWholeWordsAndFinite) {
    EXPECT_EQ(to_number(".25"), 0.25);
    EXPECT_EQ(to_number("+1e3"), 1000);
    for (const char* bad : {"", "1,5", "1m", "nan", "inf", "1e999", "--1", "+-1", "0x10"})
        EXPECT_FALSE(to_number(bad)) << bad;
}

TEST(BoxTree, HoldsEveryBoxOnceInsideAllItsAncestors) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed, bool coincident) {
        Random random{seed};
        std::vector<IndexedBox> boxes;
        const auto count = *rc::gen::inRange(1U, 3000U);
        for (std::uint32_t i = 0; i < count; ++i) {
            const vec3 low = random_point(random, coincident ? 0 : std::pow(10, random.between(-6, 6)));
            boxes.push_back({low, i, low + glm::abs(random_point(random, coincident ? 0 : 2))});
        }
        const BoxTree tree = build_box_tree(boxes, *rc::gen::element(1U, 8U));

        std::vector<int> seen(count);
        const std::function<void(std::uint32_t, Bounds, std::size_t)> visit = [&](std::uint32_t child, Bounds outer,
                                                                                  std::size_t depth) {
            RC_ASSERT(depth <= BoxTree::deepest);
            if ((child & BoxTree::leaf_bit) != 0) {
                for (const std::uint32_t box : tree.boxes_in(child & ~BoxTree::leaf_bit)) {
                    RC_ASSERT(outer.contains({boxes[box].low, boxes[box].high}));
                    ++seen[box];
                }
                return;
            }
            for (std::size_t lane = 0; lane < lane_count && !tree.nodes[child].bounds(lane).empty(); ++lane) {
                RC_ASSERT(outer.contains(tree.nodes[child].bounds(lane)));
                visit(tree.nodes[child].children[lane], tree.nodes[child].bounds(lane), depth + 1);
            }
        };
        visit(0, tree.bounds, 0);
        RC_ASSERT(seen == std::vector<int>(count, 1));
    }));
}

}  // namespace
}  // namespace firsthand::test
