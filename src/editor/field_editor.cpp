#include "editor/field_editor.h"

#include <imgui.h>

#include <algorithm>
#include <array>

namespace firsthand {
namespace {

using Edit = std::optional<Value>;

struct Widget {
    const char* label;
    FieldRules rules;
    bool is_color = false;
};

Edit edit_value(const Widget& widget, const Value& value);

bool drag(const Widget& widget, double* numbers, int count) {
    const FieldRules& rules = widget.rules;
    const auto speed = static_cast<float>(std::min((rules.most - rules.least) / 200, 0.02 + std::abs(*numbers) / 200));
    return ImGui::DragScalarN(widget.label, ImGuiDataType_Double, numbers, count, speed, &rules.least, &rules.most,
                              "%.3f");
}

Edit edit_vector(const Widget& widget, dvec3 vector) {
    if (!widget.is_color) return drag(widget, &vector.x, 3) ? Edit(vector) : std::nullopt;
    vec3 color = vector;
    const bool edited = ImGui::ColorEdit3(widget.label, &color.x, ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR);
    return edited ? Edit(dvec3(color)) : std::nullopt;
}

Edit edit_text(const Widget& widget, std::string text) {
    text.resize(text.size() + 256);
    const bool entered = ImGui::InputText(widget.label, text.data(), text.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    return entered ? Edit(text.c_str()) : std::nullopt;
}

Edit edit_choice(const Widget& widget, const std::string& chosen) {
    Edit edit;
    if (!ImGui::BeginCombo(widget.label, chosen.c_str())) return edit;
    for (const std::string_view choice : widget.rules.choices) {
        if (ImGui::Selectable(std::string(choice).c_str(), choice == chosen)) edit = choice;
    }
    ImGui::EndCombo();
    return edit;
}

Edit edit_table(const Widget& widget, const Value& table) {
    Edit edit;
    if (!ImGui::TreeNodeEx(widget.label, ImGuiTreeNodeFlags_DefaultOpen)) return edit;
    for (const auto& [key, value] : table.entries()) {
        if (Edit inner = edit_value({to_text(key).c_str(), {}, key == "color"}, value))
            edit.emplace(table).set(key, std::move(*inner));
    }
    ImGui::TreePop();
    return edit;
}

Edit edit_value(const Widget& widget, const Value& value) {
    if (const bool* truth = value.as<bool>()) {
        bool edited = *truth;
        return ImGui::Checkbox(widget.label, &edited) ? Edit(edited) : std::nullopt;
    }
    if (const auto* integer = value.as<std::int64_t>()) {
        std::int64_t edited = *integer;
        return ImGui::DragScalar(widget.label, ImGuiDataType_S64, &edited, 0.2f) ? Edit(edited) : std::nullopt;
    }
    if (std::optional<double> number = value.number()) return drag(widget, &*number, 1) ? Edit(*number) : std::nullopt;
    if (const auto* vector = value.as<dvec3>()) return edit_vector(widget, *vector);
    if (const auto* text = value.as<std::string>())
        return widget.rules.choices.empty() ? edit_text(widget, *text) : edit_choice(widget, *text);
    if (value.as<Value::Table>() != nullptr) return edit_table(widget, value);
    ImGui::LabelText(widget.label, "%s", value.is_nil() ? "none" : to_text(value).c_str());
    return std::nullopt;
}

// What a field that may be unset starts as. Nil for any other.
Value first_value(const FieldValue& place, const FieldRules& rules) {
    if (std::holds_alternative<std::optional<float>*>(place)) return std::clamp(1.0, rules.least, rules.most);
    if (std::holds_alternative<std::optional<dvec3>*>(place)) return dvec3(0);
    if (std::holds_alternative<std::optional<Color>*>(place)) return dvec3(0.5);
    if (std::holds_alternative<std::optional<ClockTime>*>(place)) return 12.0;
    if (!std::holds_alternative<std::optional<Fog>*>(place)) return {};
    return Value::table({{"color", dvec3(0.5)}, {"near", 5.0}, {"far", 50.0}});
}

}  // namespace

std::optional<Value> edit_field(const Field& field, const void* owner) {
    const std::string label(field.name);
    const FieldValue place = field.in(const_cast<void*>(owner));
    const Value value = get_field(field, owner);
    if (std::holds_alternative<FileName*>(place)) {  // Only a load can change these.
        if (!value.is_nil()) ImGui::LabelText(label.c_str(), "%s", to_text(value).c_str());
        return std::nullopt;
    }
    if (const Value first = first_value(place, field.rules); !first.is_nil()) {
        bool is_set = !value.is_nil();
        if (ImGui::Checkbox(((is_set ? "##set" : "") + label).c_str(), &is_set)) return is_set ? first : Value();
        if (!is_set) return std::nullopt;
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetCursorPosX());
    }
    const bool is_color = std::holds_alternative<Color*>(place) || std::holds_alternative<std::optional<Color>*>(place);
    return edit_value({label.c_str(), field.rules, is_color}, value);
}

}  // namespace firsthand
