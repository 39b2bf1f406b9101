#!/bin/sh
# Usage: comment.sh PULL_REQUEST_NUMBER REPORT.md
# Updates the workflow's own comment that starts with the report's marker, or adds one.
set -eu

issues="repos/$GITHUB_REPOSITORY/issues"
MARKER=$(head -n 1 "$2")
export MARKER
found=$(gh api --paginate "$issues/$1/comments" --jq \
  '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id')

if [ -n "$found" ]; then
  gh api --silent --method PATCH "$issues/comments/$(echo "$found" | head -n 1)" --field "body=@$2"
else
  gh api --silent --method POST "$issues/$1/comments" --field "body=@$2"
fi
