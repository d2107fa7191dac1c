// `tvmscript migrate`.
#include "server/cli/commands.h"
#include "server/cli/rewrite.h"
#include "server/features/migration.h"

namespace tvmscript::server {
namespace {

Status run_migrate(const Arguments& arguments) {
  const ir::Version target = ir::parse_version(arguments.value("--to")).value();
  const bool writes = !arguments.has("--check") && !arguments.has("--diff");
  const auto edits_for = [&](const Snapshot& snapshot, Job& job) {
    Migrated migrated = migrate_scripts(snapshot, target);
    if (!writes || migrated.edits.empty() || migrated.obstacles.empty()) {
      job.complain(snapshot, migrated.obstacles);
      return std::move(migrated.edits);
    }
    // The author goes on in the file as it is written.
    const Source& source = snapshot.source();
    follow_edits(migrated);
    job.complain({Source(source.path(), source.edited(migrated.edits)), snapshot.inputs()},
                 migrated.obstacles);
    return std::move(migrated.edits);
  };
  return rewrite_files(arguments, {"migrate", "migrated", {}, edits_for});
}

}  // namespace

Command migrate_command() {
  return {"migrate", "Rewrite scripts in place for a newer version of TVM",
          rewrite_options({{"--to", "The version to write for", Option::Kind::value, "",
                            version_names(), true}}),
          run_migrate};
}

}  // namespace tvmscript::server
