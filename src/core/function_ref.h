#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace firsthand {

template <class Signature>
class FunctionRef;

// A borrowed callable, for parameters: unlike std::function it never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <std::invocable<Arguments...> Callable>
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    Return operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

private:
    const void* callable_;
    Return (*call_)(const void*, Arguments...);
};

// Joins lambdas into one visitor for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace firsthand
