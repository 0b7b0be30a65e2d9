#include "view/viewer.h"

#include <algorithm>

#include "view/portal_painter.h"

namespace firsthand {
namespace {

// Of its outline's box.
dvec3 nearest_point(const Opening& opening, const dvec3& eye) {
    return transform_point(opening.frame,
                           dvec3(glm::clamp(dvec2(opening.to_local(eye)), -opening.half, opening.half), 0));
}

// How much of its face a portal shows, so that the last levels fade into the one that is not drawn.
float veil_at(int depth, const PortalBudget& budget) {
    return std::max(static_cast<float>(depth + 2 - budget.depth) / 3, 0.0f);
}

vec4 doorway_of(const View& view, std::span<const Opening> openings) {
    for (const Opening& opening : openings) {
        if (faces(opening, view) && opening.height_of(view.eye) < opened_depth && opening.extent_of(view.eye) <= 1)
            return plane_of(opening, view);
    }
    return no_plane;
}

void start_view(EyeView& inner, const EyeView& outer, const Opening& opening, Aperture& aperture) {
    constexpr double off_the_wall = 0.05;  // m.
    const dvec3 entrance = glm::mix(nearest_point(opening, outer.list.view.eye), opening.center(), 0.1);
    inner.list.view = aperture.beyond;
    inner.threshold = transform_point(opening.link, entrance - opening.normal() * off_the_wall);
    inner.anchor = transform_point(opening.link, opening.center());
    inner.depth = outer.depth + 1;
    inner.outline = std::move(aperture.outline);
    inner.foreground.view = aperture.before;
}

}  // namespace

void Viewer::plan(const View& eye, const Frame& frame, Pool<EyeView>& views) {
    left_ = frame.budget;
    views.clear();
    EyeView& first = views.add();
    first.list.view = eye;
    first.list.view.doorway = doorway_of(eye, frame.portals.openings());
    first.list.view.skins.z = opened_depth;
    first.threshold = first.anchor = eye.eye;
    for (std::size_t i = 0; i < views.size(); ++i)
        fill(views[i], frame, views);  // NOLINT(modernize-loop-convert): it grows.
}

void Viewer::plan_hands(const Frame& frame, DrawList& list) {
    if (!frame.has_hands) return batcher_.batch({}, frame.batching, list);
    const std::span<const Visible> visible = culler_.cull(list.view, frame.culling, Culler::Among::hands);
    batcher_.batch(visible, frame.batching, list, paint(list.view, Culler::Among::hands, frame));
}

Flats& Viewer::paint(const View& view, Culler::Among among, const Frame& frame) {
    return painter_.paint(
        {frame.level, frame.poser, view, culler_, frame.portals.openings(), frame.halves, frame.seconds, among},
        frame.lines);
}

void Viewer::find_facing(const View& view, const Frame& frame) {
    facing_.clear();
    blinds_.clear();
    for (const PosedPortal& portal : frame.portals.all()) {
        const Opening& opening = portal.opening;
        const double radius = glm::length(opening.half + glow_reach(opening));
        if (!faces(opening, view) || !view.may_see(opening.center() - view.eye, static_cast<float>(radius))) continue;
        facing_.push_back(&portal);
        blinds_.push_back(blind_of(opening, view));
    }
    std::ranges::stable_sort(facing_, {}, [&](const PosedPortal* portal) {
        return glm::distance(nearest_point(portal->opening, view.eye), view.eye);
    });
}

// The culler does not see what is nearer than the near plane, but such a portal may fill the picture.
bool Viewer::may_show(const Opening& opening, const View& view) const {
    const Bounds bounds = narrowed(opening.bounds().grown(glow_reach(opening)).moved(-view.eye));
    return std::sqrt(bounds.distance_squared(vec3(0))) <= view.near * view.edge_stretch || culler_.may_show(bounds);
}

bool Viewer::afford(const Aperture& aperture, int depth) {
    constexpr float least_pixels = 4;
    if (depth == 1) return true;
    const vec2 size = aperture.beyond.size;
    if (depth > left_.depth || left_.views == 0 || aperture.area > left_.screens ||
        aperture.area * size.x * size.y < least_pixels)
        return false;
    --left_.views;
    left_.screens -= aperture.area;
    return true;
}

void Viewer::fill(EyeView& outer, const Frame& frame, Pool<EyeView>& views) {
    const View& view = outer.list.view;
    find_facing(view, frame);
    using enum Culler::Among;
    const Culler::Among among =
        frame.has_hands && outer.depth == 0 ? all_but_hands : (frame.shows_held ? all : all_but_held);
    const std::span<const Visible> visible = culler_.cull(view, frame.culling, among, {blinds_, outer.outline});
    Flats& flats = paint(view, among, frame);

    outer.beyond.clear();
    clearances_.clear();
    for (const PosedPortal* portal : facing_) {
        if (!may_show(portal->opening, view)) continue;
        std::optional<Aperture> aperture = portal->is_open ? aperture_of(portal->opening, view) : std::nullopt;
        float veil = portal->is_open && !aperture ? 0 : 1;
        if (aperture && afford(*aperture, outer.depth + 1)) {
            veil = std::clamp(std::max(portal->veil, veil_at(outer.depth + 1, frame.budget)), 0.0f, 0.99f);
            outer.beyond.push_back(static_cast<std::uint32_t>(views.size()));
            clearances_.push_back(aperture->clearance);
            start_view(views.add(), outer, portal->opening, *aperture);
        }
        paint_portal(*portal, veil, view, frame.seconds, scenery_.catalog, flats);
    }

    batcher_.batch(visible, frame.batching, outer.list, flats);
    for (std::size_t i = 0; i < outer.beyond.size(); ++i)
        fill_foreground(visible, clearances_[i], flats, frame, views[outer.beyond[i]].foreground);
}

// What is solid and farther from the portal than its clearance has kept its pixels, and is not drawn again.
void Viewer::fill_foreground(std::span<const Visible> visible, float clearance, const Flats& flats, const Frame& frame,
                             DrawList& list) {
    in_front_.clear();
    std::ranges::copy_if(visible, std::back_inserter(in_front_), [&](const Visible& piece) {
        const bool is_lost = -highest_over(-list.view.entry, piece.bounds) < clearance ||
                             scenery_.shading_of(*piece.item).features.has(Feature::blended);
        return is_lost && list.view.may_see(piece.bounds);
    });
    batcher_.batch(in_front_, frame.batching, list, flats);
}

}  // namespace firsthand
