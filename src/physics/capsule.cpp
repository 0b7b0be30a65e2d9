#include "physics/capsule.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/capsule.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace firsthand::HWY_NAMESPACE {
namespace {

// The shortest line from each triangle to the capsule's axis.
struct Separation {
    Points point;
    Points normal;
    Floats distance;
    Mask on_face;
};

// The same, where scalar code can pick a lane.
struct StoredSeparation {
    std::array<Lanes, 3> point;
    std::array<Lanes, 3> normal;
    unsigned on_face;

    HWY_INLINE explicit StoredSeparation(const Separation& separation) : on_face(bits(separation.on_face)) {
        store(separation.point, point, 0);
        store(separation.normal, normal, 0);
    }

    [[nodiscard]] Contact contact(int lane) const {
        return {{point[0][lane], point[1][lane], point[2][lane]},
                {normal[0][lane], normal[1][lane], normal[2][lane]},
                ((on_face >> lane) & 1) != 0};
    }
};

HWY_INLINE Floats inverse_or_zero(Floats value) {
    return hn::IfThenElseZero(value > splat(1e-20f), splat(1) / value);
}

// Triangles, with all that does not depend on where the capsule is worked out once.
class Faces {
public:
    HWY_INLINE Faces(const Points& a, const Points& b, const Points& c) : edges_{edge(a, b), edge(b, c), edge(c, a)} {
        const Points across = cross(edges_[0].along, edges_[1].along);
        const Floats area = dot(across, across);
        // A sliver's normal is rounding noise. Its edges stand in for it.
        has_face_ = area * edges_[0].inverse_length * edges_[1].inverse_length > splat(1e-10f);
        normal_ = across * hn::Sqrt(inverse_or_zero(area));
        offset_ = dot(normal_, a);
        rise_ = hn::IfThenElseZero(hn::Abs(normal_.y) > splat(1e-6f), splat(1) / normal_.y);
    }

    // To the upright segment that runs `length` up from `base`.
    [[nodiscard]] HWY_INLINE Separation separation(const Points& base, Floats length) const {
        Line line = to_edge(edges_[0], base, length);
        line = shorter(line, to_edge(edges_[1], base, length));
        line = shorter(line, to_edge(edges_[2], base, length));
        const Floats edge_distance = hn::Sqrt(line.length_squared);
        const Points edge_normal =
            choose(edge_distance > splat(1e-9f), line.offset * inverse_or_zero(edge_distance), normal_);

        // The face is nearest where the axis's closest point to its plane lies over it.
        const Floats base_height = dot(normal_, base) - offset_;
        const Floats climb = clamp(hn::Neg(base_height) * rise_, splat(0), length);
        const Points probe{base.x, base.y + climb, base.z};
        const Floats height = base_height + normal_.y * climb;
        const Floats margin =
            hn::Min(inset(edges_[0], probe), hn::Min(inset(edges_[1], probe), inset(edges_[2], probe)));
        const Mask on_face = hn::And(has_face_, margin >= splat(0));
        const Floats middle_height = base_height + normal_.y * length * splat(0.5f);
        const Floats side = hn::IfThenElse(middle_height < splat(0), splat(-1), splat(1));
        return {choose(on_face, probe - normal_ * height, line.point), choose(on_face, normal_ * side, edge_normal),
                hn::IfThenElse(on_face, hn::Abs(height), edge_distance), on_face};
    }

private:
    struct Edge {
        Points start;
        Points along;
        Floats inverse_length;       // Of the squared length.
        Floats inverse_flat_length;  // The same, seen from above.
    };

    struct Line {
        Points point;
        Points offset;
        Floats length_squared;
    };

    static HWY_INLINE Edge edge(const Points& from, const Points& to) {
        const Points along = to - from;
        const Floats flat = along.x * along.x + along.z * along.z;
        return {from, along, inverse_or_zero(flat + along.y * along.y), inverse_or_zero(flat)};
    }

    // Starts where the edge passes nearest seen from above, then projects onto each segment in turn.
    static HWY_INLINE Line to_edge(const Edge& edge, const Points& base, Floats length) {
        const Floats zero = splat(0);
        const Points from_start = base - edge.start;
        const Floats flat = from_start.x * edge.along.x + from_start.z * edge.along.z;
        const Floats guess = clamp(flat * edge.inverse_flat_length, zero, splat(1));
        const Floats climb = clamp(edge.along.y * guess - from_start.y, zero, length);
        const Floats s = clamp((flat + (from_start.y + climb) * edge.along.y) * edge.inverse_length, zero, splat(1));
        const Points point = edge.start + edge.along * s;
        Points offset = base - point;
        offset.y = offset.y + clamp(hn::Neg(offset.y), zero, length);
        return {point, offset, dot(offset, offset)};
    }

    static HWY_INLINE Line shorter(const Line& a, const Line& b) {
        const Mask first = a.length_squared <= b.length_squared;
        return {choose(first, a.point, b.point), choose(first, a.offset, b.offset),
                hn::Min(a.length_squared, b.length_squared)};
    }

    // Positive on the triangle's side of the edge.
    [[nodiscard]] HWY_INLINE Floats inset(const Edge& edge, const Points& point) const {
        return dot(cross(normal_, edge.along), point - edge.start);
    }

    std::array<Edge, 3> edges_;
    Points normal_;
    Floats offset_;
    Floats rise_;  // How far up the axis one metre of height over the plane is.
    Mask has_face_;
};

// Calls visit(faces, near) for each group of triangles that has some near `bounds`.
template <class Visit>
HWY_INLINE void visit_faces(std::span<const TrianglePacket> packets, const Bounds& bounds, const Visit& visit) {
    for (const TrianglePacket& packet : packets) {
        for (std::size_t i = 0; i < lane_count; i += lane_step) {
            const Points a = load(packet.corners[0], i);
            const Points b = load(packet.corners[1], i);
            const Points c = load(packet.corners[2], i);
            const Mask near = overlap(lowest(a, lowest(b, c)), highest(a, highest(b, c)), bounds);
            if (!hn::AllFalse(Tag(), near)) visit(Faces(a, b, c), near);
        }
    }
}

}  // namespace

// The distance between two convex shapes is convex in time. So Newton's method, started at 0, closes on the moment
// of contact from before it and cannot step through; and once the shapes are parting they never meet.
std::optional<SweepHit> first_hit(std::span<const TrianglePacket> packets, const Capsule& capsule, const vec3& move) {
    constexpr int most_steps = 12;
    constexpr float tolerance = 1e-5f;
    Bounds swept = capsule.bounds();
    swept.include(swept.moved(move));
    const Points start = splat(capsule.feet + up * capsule.radius);
    const Points motion = splat(move);
    const Floats length = splat(capsule.height - 2 * capsule.radius);

    std::optional<SweepHit> first;
    float earliest = infinity;
    visit_faces(packets, swept, [&](const Faces& faces, Mask closing) HWY_ATTR {
        Separation now = faces.separation(start, length);
        const Floats limit = hn::Min(splat(capsule.radius - contact_slop), now.distance - splat(4 * tolerance));
        Floats t = splat(0);
        for (int step = 1;; ++step) {
            const Floats speed = hn::Neg(dot(now.normal, motion));
            const Floats gap = now.distance - limit;
            const Floats next = t + gap / speed;
            closing = hn::And(closing, hn::And(speed > splat(0), next <= splat(1)));
            if (hn::AllFalse(Tag(), closing)) return;

            // A lane that has arrived stays put, so its answer does not depend on which lanes are beside it.
            const Mask advancing = hn::And(closing, gap > splat(tolerance));
            if (step < most_steps && !hn::AllFalse(Tag(), advancing)) {
                t = hn::IfThenElse(advancing, next, t);
                now = faces.separation(start + motion * t, length);
                continue;
            }
            Lanes arrivals;
            Lanes stops;
            store(next, arrivals, 0);
            store(hn::Max(splat(0), t + (now.distance - splat(capsule.radius)) / speed), stops, 0);
            const StoredSeparation stored(now);
            for (unsigned lanes = bits(closing); lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                if (arrivals[lane] >= earliest) continue;
                earliest = arrivals[lane];
                first = SweepHit{stored.contact(lane), stops[lane]};
            }
            return;
        }
    });
    return first;
}

std::optional<Overlap> worst_overlap(std::span<const TrianglePacket> packets, const Capsule& capsule) {
    std::optional<Overlap> worst;
    float nearest = capsule.radius - contact_slop;
    visit_faces(packets, capsule.bounds(), [&](const Faces& faces, Mask near) HWY_ATTR {
        const Separation now =
            faces.separation(splat(capsule.feet + up * capsule.radius), splat(capsule.height - 2 * capsule.radius));
        Lanes distances;
        store(now.distance, distances, 0);
        for (unsigned lanes = bits(hn::And(near, now.distance < splat(nearest))); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            if (distances[lane] >= nearest) continue;
            nearest = distances[lane];
            worst = Overlap{StoredSeparation(now).contact(lane), capsule.radius - nearest};
        }
    });
    return worst;
}

}  // namespace firsthand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firsthand {

HWY_EXPORT(first_hit);
HWY_EXPORT(worst_overlap);

std::optional<SweepHit> sweep_capsule(std::span<const TrianglePacket> packets, const Capsule& capsule,
                                      const vec3& move) {
    return HWY_DYNAMIC_DISPATCH(first_hit)(packets, capsule, move);
}

std::optional<Overlap> deepest_overlap(std::span<const TrianglePacket> packets, const Capsule& capsule) {
    return HWY_DYNAMIC_DISPATCH(worst_overlap)(packets, capsule);
}

}  // namespace firsthand
#endif
