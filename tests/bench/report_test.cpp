#include "harness/report.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace bench {
namespace {

Report sample() {
  const Row failed{{"name", "a"}, {"verified", false}};
  const Row timed{
      {"name", "long"}, {"best_ms", 1234.5}, {"ratio", Estimate{1.5, Interval{0.25, 12}}}, {"verified", true}};
  return {{{"none", "Empty.", {}}, {"results", "Title.", {failed, timed}}}, false};
}

TEST(Report, TextAlignsColumnsAndKeepsTheirOrderWhenARowLeavesSomeOut) {
  EXPECT_EQ(to_text(sample()),
            "Title.\n"
            "\n"
            "  name  best ms               ratio  verified\n"
            "  a                                  NO\n"
            "  long     1234  1.50 [0.250, 12.0]  yes\n");
}

TEST(Report, JsonHasAnArrayForEachTable) {
  EXPECT_EQ(to_json(sample()), R"({"none": [
], "results": [
  {"name": "a", "verified": false},
  {"name": "long", "best_ms": 1234.5, "ratio": {"median": 1.5, "interval": [0.25, 12]}, "verified": true}
]}
)");
}

TEST(Report, JsonStaysValidForAnyTextOrNumber) {
  const Row row{{"text", "\"\\\n"}, {"number", std::nan("")}, {"few", Estimate{2, std::nullopt}}};
  EXPECT_EQ(to_json({{{"t", "", {row}}}, true}),
            "{\"t\": [\n  {\"text\": \"\\u0022\\u005c\\u000a\", \"number\": null, "
            "\"few\": {\"median\": 2, \"interval\": null}}\n]}\n");
}

}  // namespace
}  // namespace bench
