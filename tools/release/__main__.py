"""`./dev release`."""

import argparse
import platform

from release import binaries, packages
from release.targets import HOST, TARGETS


def main() -> None:
    parser = argparse.ArgumentParser("./dev release", description="Leaves the packages in dist/.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument(
        "--keep-profile", action="store_true", help="use the last run's profile, if there is one"
    )
    options = parser.parse_args()
    if unknown := sorted(set(options.targets) - set(TARGETS)):
        parser.error(f"no target is named {unknown[0]}; there are {', '.join(TARGETS)}")
    if (platform.system(), platform.machine()) != (HOST.system, HOST.processor):
        parser.error("the packages of every system are built on Linux x86-64")

    profile = (options.keep_profile and binaries.last_profile()) or binaries.make_profile()
    for name in options.targets or TARGETS:
        target = TARGETS[name]
        print(f"=== {name}", flush=True)
        binaries.make_binary(target, profile)
        packages.make_packages(target)
        packages.write_checksums()
        if target.system == "Linux":
            packages.audit_wheel(target)
        if target == HOST:
            packages.try_wheel(target)


main()
