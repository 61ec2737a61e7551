unit_test(blueprints blueprints/test_blueprints.c PkgConfig::XXHASH PkgConfig::ZSTD)
shell_test(blueprints/scripts blueprints/scripts.sh)
