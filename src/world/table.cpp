#include "world/table.h"

#include "world/animation.h"
#include "world/components.h"
#include "world/effects.h"
#include "world/fighters.h"
#include "world/portals.h"
#include "world/rules.h"
#include "world/sounds.h"

namespace firsthand {
namespace {

template <class T>
ComponentType type_of() {
    static const T defaults;
    return {component_index<T>, T::type_name, T::fields(), &defaults,
            []() -> std::unique_ptr<AnyTable> { return std::make_unique<Table<T>>(); }};
}

template <class... Ts>
auto types_of(TypeList<Ts...> /*list*/) {
    return std::array{type_of<Ts>()...};
}

}  // namespace

std::span<const ComponentType> component_types() {
    static const std::array types = types_of(Components{});
    return types;
}

}  // namespace firsthand
