# For the scripts here: a clone of the last commit, a throwaway repository, and projects outside the checkout.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
clone=$work/clone
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}"

# Prints a local repository that shares the user's downloads, but has nothing of this project and leaves nothing behind.
empty_repository() {
  local own=${MAVEN_REPOSITORY:-$HOME/.m2/repository} repository
  repository=$(mktemp -d -p "$work")
  mkdir -p "$own/io" "$repository/io"
  find "$own" -mindepth 1 -maxdepth 1 ! -name io -exec ln -s -t "$repository" {} +
  find "$own/io" -mindepth 1 -maxdepth 1 ! -name clusterboost -exec ln -s -t "$repository/io" {} +
  echo "$repository"
}

# maven FOLDER ARGUMENTS... shows Maven's output only if it fails.
maven() {
  (cd "$1" && mvn -B --no-transfer-progress "-Dmaven.repo.local=$repository" "${@:2}") >"$work/log" 2>&1 ||
    { tail -n 80 "$work/log"; exit 1; }
}

# block FILE LANGUAGE TEXT prints the first code block of that language that holds the text.
block() {
  awk -v fence="\`\`\`$2" -v text="$3" '
    $0 == fence { inside = 1; body = ""; next }
    inside && $0 == "```" { if (index(body, text)) { printf "%s", body; found = 1; exit } inside = 0 }
    inside { body = body $0 "\n" }
    END { if (!found) { print FILENAME " has no block with " text > "/dev/stderr"; exit 1 } }' "$clone/$1"
}

# new_project FOLDER NAME DEPENDENCIES writes a pom with what docs/guide/setup.md tells users to paste.
new_project() {
  local pom setup bom plugin properties
  pom=$(<"$here/pom-template.xml")
  setup=$(block docs/guide/setup.md xml cluster-boost-bom)
  bom=$(sed '/<\/dependencyManagement>/q' <<<"$setup")
  ${with_bom:-true} || bom=
  plugin=$(block docs/guide/setup.md xml Add-Opens)
  properties=$(block docs/guide/setup.md xml argLine)
  pom=${pom/@PROPERTIES@/"$properties"}
  pom=${pom/@BOOT@/"$boot"}
  pom=${pom/@NAME@/"$2"}
  pom=${pom/@BOM@/"$bom"}
  pom=${pom/@DEPENDENCIES@/"$3"}
  pom=${pom/@PLUGIN@/"$plugin"}
  mkdir -p "$1"
  echo "${pom/@REPOSITORIES@/"$repositories"}" >"$1/pom.xml"
}

version_in() {
  sed -n 's|^  <version>\(.*\)<.*|\1|p' "$1/pom.xml"
}

libraries_in() {
  grep -A1 '>io.clusterboost<' "$1/cluster-boost-bom/pom.xml" | sed -n 's|.*<artifactId>\(.*\)<.*|\1|p'
}

dependency() {
  echo "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><scope>${3:-compile}</scope></dependency>"
}

git -c advice.detachedHead=false clone -q "file://$(git -C "$here" rev-parse --show-toplevel)" "$clone"
boot=$(sed -n 's|.*<spring-boot.version>\(.*\)<.*|\1|p' "$clone/pom.xml")

repository=$(empty_repository)
repositories=
