#include "layout/recorded_link.hpp"

#include <benchjudge/io/detail/file/read_file.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/text.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "layout/elf_file.hpp"
#include "process/launcher.hpp"
#include "process/shell_words.hpp"

namespace benchjudge::cli {
namespace {

constexpr const char* linker_names = "ld ld.bfd ld.gold ld.lld ld.mold";
constexpr const char* records_variable = "BENCHJUDGE_LINKS";
constexpr const char* tree_variable = "BENCHJUDGE_TREE";
constexpr const char* this_program = "/proc/self/exe";

std::string variable(const char* name) {
  const char* const text = std::getenv(name);
  return text != nullptr ? text : "";
}

/// The entries of a list of directories, but for those in which this program stands for the linker.
std::string without_stand_ins(const std::string& directories) {
  std::string kept;
  for (const std::string& each : records_of(directories, ':')) {
    std::error_code ignored;
    if (fs::equivalent(fs::path(each) / "ld", this_program, ignored)) continue;
    kept += (kept.empty() ? "" : ":") + each;
  }
  return kept;
}

/// The one that the compiler would have found. GCC lists its own directories in COMPILER_PATH.
/// Clang does not, and is asked again with the same arguments, which may name another target.
std::string real_linker(const std::string& name) {
  const std::string others = without_stand_ins(variable("COMPILER_PATH"));
  others.empty() ? unsetenv("COMPILER_PATH") : setenv("COMPILER_PATH", others.c_str(), 1);
  const fs::path parent = "/proc/" + std::to_string(getppid());
  if (detail::has_part(fs::read_symlink(parent / "exe").filename().string(), "clang")) {
    launch asking;
    asking.arguments = records_of(detail::read_file(parent / "cmdline"), '\0');
    asking.arguments.push_back("-print-prog-name=" + name);
    std::string answer(detail::trim_space(run_to_its_end(asking).output));
    if (!answer.empty()) return answer;
  }
  for (const std::string& each : records_of(others, ':')) {
    const fs::path found = fs::path(each) / name;
    if (access(found.c_str(), X_OK) == 0) return found;
  }
  return name;
}

/// With each @FILE replaced by its words, since the compiler deletes that file.
std::vector<std::string> with_response_files(std::vector<std::string> arguments) {
  for (std::size_t i = 1; i < arguments.size();) {
    if (!detail::has_prefix(arguments[i], "@") || !fs::is_regular_file(arguments[i].substr(1))) {
      ++i;
      continue;
    }
    std::vector<std::string> words = words_of(detail::read_file(arguments[i].substr(1)), " \t\r\n");
    words.erase(std::remove(words.begin(), words.end(), ""), words.end());
    arguments.insert(arguments.erase(arguments.begin() + static_cast<long>(i)), words.begin(),
                     words.end());
  }
  return arguments;
}

/// Keeps an input that is the build's own, under its own name, which a linker script may ask for.
std::string kept_input(const fs::path& input, const fs::path& folder) {
  std::error_code problem;
  if (!fs::is_regular_file(input, problem)) return input;
  const fs::path file = fs::canonical(input);
  const bool is_in_tree = path_under(variable(tree_variable), file).has_value();
  const bool is_temporary = file.parent_path() == fs::canonical(fs::temp_directory_path());
  // Clang's objects for link-time optimisation are bitcode.
  const bool is_linked_in =
      is_archive(file) || is_object_file(first_bytes(file, 64)) || begins_with(file, "BC\xC0\xDE");
  if (!is_linked_in || !(is_in_tree || is_temporary)) return input;
  const fs::path kept = folder / input.filename();
  fs::create_directory(folder);
  fs::create_hard_link(file, kept, problem);
  if (problem) fs::copy_file(file, kept);
  return kept;
}

void keep_record(std::vector<std::string> arguments) {
  const auto flag = std::find(arguments.rbegin(), arguments.rend(), "-o");
  const fs::path output =
      flag == arguments.rend() || flag == arguments.rbegin() ? "a.out" : flag[-1];
  if (!fs::is_regular_file(output)) return;
  const std::optional<std::string> digest = loaded_digest(detail::read_file(output));
  const fs::path record = fs::path(variable(records_variable)) / digest.value_or("");
  if (!digest || !fs::create_directory(record)) return;
  std::string text = fs::current_path().string() + '\0' + arguments[0] + '\0';
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    text += kept_input(arguments[i], record / std::to_string(i)) + '\0';
  }
  // Link-time optimisation calls the compiler back, by these variables.
  std::string variables;
  for (const auto& [name, value] : own_environment()) {
    if (detail::has_prefix(name, "COLLECT_") || detail::has_suffix(name, "PATH")) {
      variables.append(name + '\0').append(value + '\0');
    }
  }
  write_text(record / "environment", variables);
  write_text(record / "arguments", text);
}

}  // namespace

void record_links(std::map<std::string, std::string>& environment, const fs::path& tree,
                  const fs::path& records) {
  std::error_code problem;
  const fs::path self = fs::read_symlink(this_program, problem);
  const fs::path stand_ins = records / "bin";
  fs::create_directories(stand_ins);
  if (problem || detail::has_part(stand_ins.string(), ":")) return;
  for (const std::string& name : records_of(linker_names, ' '))
    fs::create_symlink(self, stand_ins / name);
  const auto users = environment.try_emplace("COMPILER_PATH", variable("COMPILER_PATH")).first;
  users->second = stand_ins.string() + (users->second.empty() ? "" : ":") + users->second;
  environment[records_variable] = records;
  environment[tree_variable] = tree;
}

std::optional<recorded_link> find_link(const fs::path& records, const std::string& digest) {
  const fs::path record = records / digest;
  if (!fs::exists(record / "arguments")) return std::nullopt;
  const std::vector<std::string> words = records_of(detail::read_file(record / "arguments"), '\0');
  recorded_link found{words.at(0), {words.begin() + 1, words.end()}, {}};
  const auto fields = records_of(detail::read_file(record / "environment"), '\0');
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2)
    found.environment[fields[i]] = fields[i + 1];
  return found;
}

bool is_called_as_linker(const fs::path& name) {
  return detail::is_one_of(name.filename().string(), linker_names);
}

int linker_main(const std::vector<std::string>& arguments) {
  std::vector<std::string> words = arguments;
  words[0] = real_linker(fs::path(words[0]).filename());
  const pid_t linker = fork();
  if (linker == 0) {
    execvp(words[0].c_str(), pointers_to(words).data());
    std::cerr << "benchjudge: cannot start the linker " << words[0] << '\n';
    _exit(127);
  }
  int status = 0;
  if (linker < 0 || waitpid(linker, &status, 0) != linker || !WIFEXITED(status)) return 1;
  if (WEXITSTATUS(status) != 0 || variable(records_variable).empty()) return WEXITSTATUS(status);
  try {
    keep_record(with_response_files(words));
  } catch (const std::exception& failed) {
    // The build goes on, and its program is measured as built.
    std::cerr << "benchjudge: this link was not recorded: " << failed.what() << '\n';
  }
  return 0;
}

}  // namespace benchjudge::cli
