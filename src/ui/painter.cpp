#include "ui/painter.h"

#include "core/text.h"

namespace firsthand {
namespace {

using Element = litehtml::element;

// An element, with all that it needs to be painted by itself.
struct Item {
    Element* element;
    ivec2 origin;  // What its position counts from.
    Brush brush;
};

template <class Visit>
void visit_children(const Element& element, const Visit& visit) {
    for (std::size_t i = 0; i < element.get_children_count(); ++i) visit(*element.get_child(static_cast<int>(i)));
}

bool is_text(const Element& element) {
    return element.get_display() == litehtml::display_inline_text;
}

const char* own_style(const Element& element, const char* name) {
    return element.get_style_property(name, false);
}

float letter_spacing(const Element& element, float inherited) {
    const char* value = own_style(element, "letter-spacing");
    return value == nullptr ? inherited : read_length(value, {static_cast<float>(element.get_font_size())}).value_or(0);
}

void space_from(Element& element, Container& container, float inherited) {
    container.brush.letter_spacing = inherited;
    if (is_text(element) && inherited != 0) element.parse_styles();
    const float spacing = letter_spacing(element, inherited);
    visit_children(element, [&](Element& child) { space_from(child, container, spacing); });
}

Rect padding_box(const Item& item) {
    litehtml::position box = item.element->get_position();
    box += item.element->get_paddings();
    return rect_of(box).moved(item.origin);
}

Rect border_box(const Item& item) {
    Element& element = *item.element;
    litehtml::position::vector boxes;
    if (element.get_display() == litehtml::display_inline) element.get_inline_boxes(boxes);
    if (boxes.empty()) {
        boxes.push_back(element.get_position());
        boxes[0] += element.get_paddings();
        boxes[0] += element.get_borders();
    }
    Rect bounds = rect_of(boxes[0]);
    for (const auto& box : boxes)
        bounds = {glm::min(bounds.low, rect_of(box).low), glm::max(bounds.high, rect_of(box).high)};
    return bounds.moved(item.origin);
}

Measures measures_of(const Item& item) {
    return {static_cast<float>(item.element->get_font_size()), border_box(item).size()};
}

mat3 own_transform(const Item& item, const char* value) {
    const char* origin = item.element->get_style_property("transform-origin", false, "center");
    const vec2 pivot = border_box(item).low + read_origin(origin, measures_of(item)).value_or(vec2(0));
    const Rect unit{vec2(0), vec2(1)};
    return mapping(unit, unit.moved(pivot)) * read_transform(value, measures_of(item)).value_or(mat3(1)) *
           mapping(unit.moved(pivot), unit);
}

// Adds what the element's own style says to what it has inherited.
void take_style(Item& item) {
    const Element& element = *item.element;
    Brush& brush = item.brush;
    if (element.get_element_position() == litehtml::element_position_fixed) item.origin = ivec2(0);
    if (const char* value = own_style(element, "opacity"))
        brush.pen.opacity *= static_cast<float>(std::clamp(to_number(value).value_or(1), 0.0, 1.0));
    if (const char* value = own_style(element, "transform")) brush.pen.transform *= own_transform(item, value);
    if (const char* value = own_style(element, "text-shadow"))
        brush.text_shadows = read_shadows(value, measures_of(item)).value_or(std::vector<Shadow>());
    if (const char* value = own_style(element, "image-rendering")) brush.pixelated = std::string_view(value) != "auto";
    brush.letter_spacing = letter_spacing(element, brush.letter_spacing);
}

float scroll_range(Element& element) {
    if (element.get_overflow() <= litehtml::overflow_hidden) return 0;
    int bottom = 0;
    visit_children(element, [&](const Element& child) {
        if (child.is_visible()) bottom = std::max(bottom, child.bottom());
    });
    return static_cast<float>(std::max(bottom - element.get_position().height, 0));
}

class Painter {
public:
    Painter(Container& container, float scroll) : container_(container), scroll_(scroll) {}

    // First what is behind the flow, then the flow, then what is positioned over it.
    void paint_stack(const Item& item) {
        std::vector<Item> flow;
        std::vector<Item> positioned;
        gather(item, flow, positioned);
        std::ranges::stable_sort(positioned, {}, [](const Item& each) { return each.element->get_zindex(); });
        paint(item);
        for (const Item& each : positioned) {
            if (each.element->get_zindex() < 0) paint_stack(each);
        }
        for (const Item& each : flow) paint(each);
        for (const Item& each : positioned) {
            if (each.element->get_zindex() >= 0) paint_stack(each);
        }
    }

    Painting finish() {
        painting_.list = std::exchange(container_.canvas, {}).finish();
        return std::move(painting_);
    }

private:
    void gather(const Item& parent, std::vector<Item>& flow, std::vector<Item>& positioned) const {
        Element& element = *parent.element;
        Item inside = parent;
        inside.origin += ivec2(element.get_position().x, element.get_position().y);
        inside.origin.y -= static_cast<int>(std::min(scroll_, scroll_range(element)));
        Pen& pen = inside.brush.pen;
        if (element.get_overflow() != litehtml::overflow_visible)
            pen.clip = pen.clip.within(pen.bounds_of(padding_box(parent)));
        visit_children(element, [&](Element& child) {
            if (child.skip() || child.get_display() == litehtml::display_none) return;
            Item item{&child, inside.origin, inside.brush};
            if (!is_text(child)) take_style(item);
            const bool stands_apart = !is_text(child) && child.is_positioned();
            (stands_apart ? positioned : flow).push_back(item);
            if (!stands_apart && !is_text(child)) gather(item, flow, positioned);
        });
    }

    void paint(const Item& item) {
        Element& element = *item.element;
        const litehtml::element::ptr styled = is_text(element) ? element.parent() : element.shared_from_this();
        if (styled->get_visibility() != litehtml::visibility_visible) return;
        container_.brush = item.brush;
        if (!is_text(element)) paint_shadows(item);
        element.draw(0, item.origin.x, item.origin.y, nullptr);
        if (is_text(element)) return;
        paint_scroll_bar(item);
        for (const char* name : {control_attribute, label_attribute}) {
            const std::int64_t control = to_integer(element.get_attr(name, "")).value_or(-1);
            if (control < 0) continue;
            painting_.hotspots.push_back({static_cast<std::size_t>(control), name == label_attribute,
                                          item.brush.pen.bounds_of(border_box(item)), item.brush.pen.clip});
        }
    }

    void paint_shadows(const Item& item) {
        const char* value = own_style(*item.element, "box-shadow");
        if (value == nullptr) return;
        const char* corner = item.element->get_style_property("border-top-left-radius-x", false, "0");
        const float radius = read_length(corner, measures_of(item)).value_or(0);
        for (const Shadow& shadow : read_shadows(value, measures_of(item)).value_or(std::vector<Shadow>())) {
            const RoundedBox shape{.box = border_box(item).grown(shadow.spread).moved(shadow.offset),
                                   .radii = vec4(std::max(radius > 0 ? radius + shadow.spread : 0, shadow.blur)),
                                   .blur = shadow.blur};
            container_.canvas.fill(item.brush.pen, shape, {shadow.color});
        }
    }

    void paint_scroll_bar(const Item& item) {
        const float range = scroll_range(*item.element);
        if (range == 0) return;
        painting_.most_scroll = std::max(painting_.most_scroll, range);
        const Rect box = padding_box(item);
        const float share = box.size().y / (box.size().y + range);
        const float width = std::max(std::round(3 * container_.viewport().scale()), 1.0f);
        const float top = box.low.y + std::min(scroll_, range) * share;
        const litehtml::web_color ink = item.element->get_color("color", true);
        container_.canvas.fill(item.brush.pen,
                               {{{box.high.x - width, top}, {box.high.x, top + box.size().y * share}}, vec4(width)},
                               {{ink.red, ink.green, ink.blue, 90}});
    }

    Container& container_;
    float scroll_;
    Painting painting_;
};

}  // namespace

void space_letters(litehtml::element& root, Container& container) {
    space_from(root, container, 0);
    container.brush = {};
}

Painting paint_document(litehtml::element& root, Container& container, float scroll) {
    Item item{&root, ivec2(0), {.pen = {.clip = {vec2(0), container.viewport().size}}}};
    take_style(item);
    Painter painter(container, scroll);
    painter.paint_stack(item);
    container.brush = {};
    return painter.finish();
}

}  // namespace firsthand
