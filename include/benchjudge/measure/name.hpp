#pragma once

#include <benchjudge/core/detail/text/quantity.hpp>

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

namespace benchjudge {
namespace detail {

/// Holds the compiler's spelling of `Type`, and needs no RTTI.
template <class Type>
const char* signature_with() {
#if defined(__GNUC__) || defined(__clang__)
  return __PRETTY_FUNCTION__;
#else
  return __FUNCSIG__;
#endif
}

/// The type in `signature`, without what only a library or a compiler would write.
inline std::string type_in(std::string_view signature) {
  const std::string_view known = signature_with<double>();
  const std::size_t start = known.rfind("double");
  std::string type(signature.substr(start, signature.size() - known.size() + 6));
  const auto replace = [&](std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = type.find(from)) != std::string::npos;) {
      type.replace(at, from.size(), to);
    }
  };
  replace("std::__cxx11::", "std::");
  replace("std::__1::", "std::");
  replace("{anonymous}::", "");
  replace("(anonymous namespace)::", "");
  replace(" >", ">");
  replace("std::basic_string<char>", "std::string");
  return type;
}

template <class Value>
std::string parameter_text([[maybe_unused]] const Value& value) {
  if constexpr (std::is_convertible_v<const Value&, std::string_view>) {
    return std::string(std::string_view(value));
  } else if constexpr (std::is_same_v<Value, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<Value, char>) {
    return {value};
  } else if constexpr (std::is_enum_v<Value>) {
    return std::to_string(static_cast<std::underlying_type_t<Value>>(value));
  } else if constexpr (std::is_integral_v<Value>) {
    return std::to_string(value);
  } else if constexpr (std::is_floating_point_v<Value>) {
    using narrowest = std::conditional_t<std::is_same_v<Value, float>, float, double>;
    return brief(static_cast<double>(value), std::numeric_limits<narrowest>::digits10);
  } else {
    static_assert(std::is_arithmetic_v<Value>,
                  "name_of takes numbers, enums and text as parameters");
    return {};
  }
}

}  // namespace detail

/// A benchmark's name from its template types and its parameters: `name_of<float>("sort", 1000)` is
/// "sort<float>/1000". Types are spelled by the compiler, so they can differ between compilers.
template <class... Types, class... Parameters>
std::string name_of(std::string_view stem, const Parameters&... parameters) {
  std::string name(stem);
  if constexpr (sizeof...(Types) > 0) {
    std::string types;
    (types.append(", ").append(detail::type_in(detail::signature_with<Types>())), ...);
    name.append("<").append(types, 2).append(">");
  }
  (name.append("/").append(detail::parameter_text(parameters)), ...);
  return name;
}

}  // namespace benchjudge
