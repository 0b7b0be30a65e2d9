#include "ui/live_page.h"

#include <algorithm>

#include "ui/navigation.h"

namespace firsthand {
namespace {

constexpr float scroll_step = 48;  // CSS pixels.

// The control that had the focus, if it is still there; and at first, the one that asks for it.
std::size_t find_focus(const std::vector<Control>& controls, const Control* old, std::size_t old_place) {
    const auto is_wanted = [&](const Control& control) {
        if (old == nullptr) return control.autofocus;
        return control.id == old->id && (control.kind != Control::Kind::button || control.value == old->value);
    };
    if (old != nullptr && old_place < controls.size() && is_wanted(controls[old_place])) return old_place;
    const auto found = std::ranges::find_if(controls, is_wanted);
    return found != controls.end() ? found - controls.begin() : std::min(old_place, controls.size() - 1);
}

}  // namespace

void LivePage::set_source(PageSource source) {
    source_ = std::move(source);
    invalidate();
}

void LivePage::update(const PageData& data) {
    if (!source_) return;
    if (!document_ || data.size != viewport_.size) {
        viewport_ = {data.size};
        document_.emplace(source_->styles, source_->file, viewport_, fonts_, images_);
        expansion_.html.clear();
        shown_.reset();
    }
    const std::pair wanted(data.revision, data.interactive);
    if (std::exchange(shown_, wanted) == wanted) return;
    const std::string before = std::move(expansion_.html);
    expand(data);
    if (expansion_.html == before) return;
    document_->lay_out(expansion_.html);
    painting_ = document_->paint(scroll_);
    ++layouts_;
}

void LivePage::expand(const PageData& data) {
    const auto expanded = [&] {
        return expand_page(*source_, {data.game, data.engine}, viewport_, data.interactive ? focus_ : std::nullopt);
    };
    Expansion next = expanded();
    std::optional<std::size_t> focus;
    if (!next.controls.empty()) focus = find_focus(next.controls, focused(), focus_.value_or(0));
    const bool has_moved = std::exchange(focus_, focus) != focus;
    expansion_ = has_moved ? expanded() : std::move(next);
}

void LivePage::rewind() {
    focus_.reset();
    shown_.reset();
    is_held_ = false;
    scroll_by(-infinity);
}

const Control* LivePage::focused() const {
    return focus_ && *focus_ < expansion_.controls.size() ? &expansion_.controls[*focus_] : nullptr;
}

std::optional<Rect> LivePage::box_of(std::string_view id) const {
    const auto control = std::ranges::find(expansion_.controls, id, &Control::id);
    const Hotspot* hotspot = hotspot_of(painting_.hotspots, control - expansion_.controls.begin(), true);
    return hotspot == nullptr ? std::nullopt : std::optional(hotspot->box);
}

std::optional<PageEvent> LivePage::handle(const MenuEvent& event) {
    using enum MenuEvent::Kind;
    const std::size_t count = expansion_.controls.size();
    switch (event.kind) {
        case upward: return step({0, -1});
        case downward: return step({0, 1});
        case leftward: return step({-1, 0});
        case rightward: return step({1, 0});
        case next:
        case previous:
            if (focus_) focus_on((*focus_ + (event.kind == next ? 1 : count - 1)) % count);
            reveal_focus();
            return std::nullopt;
        case accept: return focused() != nullptr ? send(focused()->pressed()) : std::nullopt;
        case back: return PageEvent{"back"};
        case wheel: scroll_by(event.at.y * scroll_step * viewport_.scale()); return std::nullopt;
        default: return use_mouse(event);
    }
}

void LivePage::scroll_by(float pixels) {
    const float scroll =
        std::clamp(std::round(std::min(scroll_, painting_.most_scroll) + pixels), 0.0f, painting_.most_scroll);
    if (std::exchange(scroll_, scroll) != scroll && document_) painting_ = document_->paint(scroll_);
}

void LivePage::focus_on(std::optional<std::size_t> control) {
    if (control && *control < expansion_.controls.size() && std::exchange(focus_, control) != control) shown_.reset();
}

void LivePage::reveal_focus() {
    const Hotspot* hotspot = focus_ ? hotspot_of(painting_.hotspots, *focus_) : nullptr;
    if (hotspot == nullptr || hotspot->clip.size() == vec2(viewport_.size)) return;
    const Rect wanted = hotspot->box.grown(hotspot->box.size().y / 2);
    scroll_by(std::min(wanted.low.y - hotspot->clip.low.y, 0.0f) +
              std::max(wanted.high.y - hotspot->clip.high.y, 0.0f));
}

std::optional<PageEvent> LivePage::send(std::optional<Value> value) const {
    const Control& control = *focused();
    if (!value || control.id.empty() || (control.kind == Control::Kind::range && *value == control.value))
        return std::nullopt;
    return PageEvent{control.id, std::move(*value)};
}

std::optional<PageEvent> LivePage::step(vec2 direction) {
    const Control* control = focused();
    if (control != nullptr && direction.x != 0 && control->kind != Control::Kind::button)
        return send(control->stepped(static_cast<int>(direction.x)));
    const auto toward = [&](bool wraps) {
        return focus_ ? control_toward(painting_.hotspots, *focus_, direction, wraps) : std::nullopt;
    };
    const float before = scroll_;
    const bool is_in_list = std::ranges::any_of(
        painting_.hotspots, [&](const Hotspot& hotspot) { return hotspot.clip.size() != vec2(viewport_.size); });
    if (!toward(false) && !is_in_list) scroll_by(direction.y * scroll_step * viewport_.scale());
    if (scroll_ != before) return std::nullopt;
    focus_on(toward(direction.y != 0));
    reveal_focus();
    return std::nullopt;
}

// A range follows the mouse for as long as it is held. Anything else acts when it is let go.
std::optional<PageEvent> LivePage::use_mouse(const MenuEvent& event) {
    const std::optional<std::size_t> under = control_at(painting_.hotspots, event.at);
    if (!is_held_) focus_on(under);
    if (focused() == nullptr) return std::nullopt;
    const Control& control = *focused();
    const Hotspot* own = hotspot_of(painting_.hotspots, *focus_, true);
    if (own == nullptr) return std::nullopt;
    const bool is_range = control.kind == Control::Kind::range;
    if (event.kind == MenuEvent::Kind::press)
        is_held_ = under == focus_ && (!is_range || own->box.grown(12 * viewport_.scale()).contains(event.at));
    const bool is_released = event.kind == MenuEvent::Kind::release;
    if (!std::exchange(is_held_, is_held_ && !is_released)) return std::nullopt;

    const float share = (event.at.x - own->box.low.x) / std::max(own->box.size().x, 1.0f);
    if (is_range) return send(control.at_share(share));
    if (!is_released || under != focus_) return std::nullopt;
    const bool steps_back = control.kind == Control::Kind::select && share >= 0 && share < 0.3f;
    return send(steps_back ? control.stepped(-1) : control.pressed());
}

}  // namespace firsthand
