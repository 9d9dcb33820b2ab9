#pragma once

#include <memory>

namespace oscilla {

/// Owns a polymorphic object, and copies it by its clone().
template <class T>
struct Cloned : std::unique_ptr<T> {
    Cloned(std::unique_ptr<T> object = {}) : std::unique_ptr<T>(std::move(object)) {}
    Cloned(const Cloned& other) : Cloned(other ? other->clone() : nullptr) {}
    Cloned(Cloned&&) = default;
    Cloned& operator=(const Cloned& other) { return *this = Cloned(other); }
    Cloned& operator=(Cloned&&) = default;
};

} // namespace oscilla
