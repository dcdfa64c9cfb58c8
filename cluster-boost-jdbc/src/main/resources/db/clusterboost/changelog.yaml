# Creates and upgrades the tables of every Cluster Boost module on the class path.
# It runs always, since a module or a release may have been added. cb_schema records what is done.
databaseChangeLog:
  - changeSet:
      id: tables
      author: cluster-boost
      logicalFilePath: db/clusterboost/changelog.yaml
      runAlways: true
      runOnChange: true
      runInTransaction: false
      changes:
        - customChange:
            class: io.clusterboost.jdbc.internal.migration.LiquibaseTables
