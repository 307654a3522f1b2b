// A plugin for clang-tidy that keeps its checks out of system headers. Without it, clang-tidy spends nine tenths of
// its time finding faults in the standard library and GoogleTest, and then discards them. clangd does the same.

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include <memory>
#include <string>
#include <vector>

namespace {

class Scope : public clang::ASTConsumer {
public:
    void HandleTranslationUnit(clang::ASTContext& context) override {
        std::vector<clang::Decl*> own;
        // `noload` leaves the precompiled header, which holds only system headers, on disk.
        for (clang::Decl* declaration : context.getTranslationUnitDecl()->noload_decls()) {
            const clang::SourceLocation place = declaration->getLocation();
            if (place.isValid() && !context.getSourceManager().isInSystemHeader(place)) {
                own.push_back(declaration);
            }
        }
        context.setTraversalScope(own);
    }
};

class Action : public clang::PluginASTAction {
public:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
        return std::make_unique<Scope>();
    }
    bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override { return true; }
    ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<Action> registration("own-code-only", "Skips system headers");

} // namespace
