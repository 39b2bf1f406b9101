// The reports of a history, apart from the rest so that few programs link them.
#include <benchjudge/report/detail/trend/trend_data.hpp>
#include <benchjudge/report/detail/trend/trend_html.hpp>
#include <benchjudge/report/detail/trend/trend_markdown.hpp>
#include <benchjudge/report/detail/trend/trend_text.hpp>
