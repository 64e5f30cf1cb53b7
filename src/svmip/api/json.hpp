// Each result as a JSON object, with the keys of docs/commands.md. The program prints these, and
// Python gives them their types. `namer` names the options that warnings mention.
#pragma once

#include "svmip/api/explain.hpp"
#include "svmip/api/files.hpp"
#include "svmip/api/study.hpp"
#include "svmip/api/tuning.hpp"

namespace svmip {

std::string to_json(const Summary& summary);
std::string to_json(const NoticeList& notices, const OptionNamer& namer = {});
/// Without the rule's weights, which can be millions.
std::string to_json(const Result& result, const OptionNamer& namer = {});
std::string to_json(const Diagnosis& diagnosis, const OptionNamer& namer = {});
std::string to_json(const Predictions& predictions, const OptionNamer& namer = {});
std::string to_json(const Tuning& tuning);
std::string to_json(const Scorecard& card);
std::string to_json(const Export& result, const OptionNamer& namer = {});
std::string to_json(const Study& study, const OptionNamer& namer = {});
std::string to_json(const StudyRow& row, const OptionNamer& namer = {});
std::string to_json(const Audit& audit, const OptionNamer& namer = {});
std::string to_json(const Conversion& conversion, const OptionNamer& namer = {});
std::string to_json(const ModelSolution& solution, const OptionNamer& namer = {});
std::string to_json(const Explanation& found, const OptionNamer& namer = {});
std::string to_json(const ModelDiff& comparison, const OptionNamer& namer = {});

}  // namespace svmip
