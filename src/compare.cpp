// The heavy functions of compare/, for programs that define BENCHJUDGE_COMPILED.
#include <benchjudge/compare/detail/comparing.hpp>
#include <benchjudge/compare/detail/description.hpp>
#include <benchjudge/experiment/detail/pairs.hpp>
#include <benchjudge/experiment/detail/racing.hpp>
#include <benchjudge/experiment/detail/scheduling.hpp>
