
// clang-format sorts includes unless SortIncludes: Never. However, the ordering
// does matter here. So, we need to disable clang-format for safety.

// clang-format off
#include <stdint.h>
#include <Rinternals.h>
#include <R_ext/Parse.h>
// clang-format on

#include "rust/api.h"

static uintptr_t TAGGED_POINTER_MASK = (uintptr_t)1;

SEXP handle_result(SEXP res_) {
    uintptr_t res = (uintptr_t)res_;

    // An error is indicated by tag.
    if ((res & TAGGED_POINTER_MASK) == 1) {
        // Remove tag
        SEXP res_aligned = (SEXP)(res & ~TAGGED_POINTER_MASK);

        // Currently, there are two types of error cases:
        //
        //   1. Error from Rust code
        //   2. Error from R's C API, which is caught by R_UnwindProtect()
        //
        if (TYPEOF(res_aligned) == CHARSXP) {
            // In case 1, the result is an error message that can be passed to
            // Rf_errorcall() directly.
            Rf_errorcall(R_NilValue, "%s", CHAR(res_aligned));
        } else {
            // In case 2, the result is the token to restart the
            // cleanup process on R's side.
            R_ContinueUnwind(res_aligned);
        }
    }

    return (SEXP)res;
}

SEXP savvy_native_arguments__impl(SEXP c_arg__command) {
    SEXP res = savvy_native_arguments__ffi(c_arg__command);
    return handle_result(res);
}

SEXP savvy_native_columns__impl(SEXP c_arg__text) {
    SEXP res = savvy_native_columns__ffi(c_arg__text);
    return handle_result(res);
}

SEXP savvy_NativeCall_progress__impl(SEXP self__) {
    SEXP res = savvy_NativeCall_progress__ffi(self__);
    return handle_result(res);
}

SEXP savvy_NativeCall_stop__impl(SEXP self__) {
    SEXP res = savvy_NativeCall_stop__ffi(self__);
    return handle_result(res);
}

SEXP savvy_NativeCall_wait__impl(SEXP self__) {
    SEXP res = savvy_NativeCall_wait__ffi(self__);
    return handle_result(res);
}

SEXP savvy_NativeRequest_assay__impl(SEXP self__, SEXP c_arg__names) {
    SEXP res = savvy_NativeRequest_assay__ffi(self__, c_arg__names);
    return handle_result(res);
}

SEXP savvy_NativeRequest_file__impl(SEXP self__, SEXP c_arg__name, SEXP c_arg__content) {
    SEXP res = savvy_NativeRequest_file__ffi(self__, c_arg__name, c_arg__content);
    return handle_result(res);
}

SEXP savvy_NativeRequest_input__impl(SEXP self__, SEXP c_arg__path) {
    SEXP res = savvy_NativeRequest_input__ffi(self__, c_arg__path);
    return handle_result(res);
}

SEXP savvy_NativeRequest_matrix__impl(SEXP self__, SEXP c_arg__name, SEXP c_arg__container, SEXP c_arg__values, SEXP c_arg__rows, SEXP c_arg__columns) {
    SEXP res = savvy_NativeRequest_matrix__ffi(self__, c_arg__name, c_arg__container, c_arg__values, c_arg__rows, c_arg__columns);
    return handle_result(res);
}

SEXP savvy_NativeRequest_new__impl(SEXP c_arg__command) {
    SEXP res = savvy_NativeRequest_new__ffi(c_arg__command);
    return handle_result(res);
}

SEXP savvy_NativeRequest_one__impl(SEXP self__, SEXP c_arg__name, SEXP c_arg__value) {
    SEXP res = savvy_NativeRequest_one__ffi(self__, c_arg__name, c_arg__value);
    return handle_result(res);
}

SEXP savvy_NativeRequest_start__impl(SEXP self__) {
    SEXP res = savvy_NativeRequest_start__ffi(self__);
    return handle_result(res);
}

SEXP savvy_NativeRequest_table__impl(SEXP self__, SEXP c_arg__name, SEXP c_arg__table) {
    SEXP res = savvy_NativeRequest_table__ffi(self__, c_arg__name, c_arg__table);
    return handle_result(res);
}

SEXP savvy_NativeRequest_vector__impl(SEXP self__, SEXP c_arg__name, SEXP c_arg__cells, SEXP c_arg__ids) {
    SEXP res = savvy_NativeRequest_vector__ffi(self__, c_arg__name, c_arg__cells, c_arg__ids);
    return handle_result(res);
}

SEXP savvy_NativeValues_new__impl(SEXP c_arg__rows, SEXP c_arg__columns, SEXP c_arg__is_by_column) {
    SEXP res = savvy_NativeValues_new__ffi(c_arg__rows, c_arg__columns, c_arg__is_by_column);
    return handle_result(res);
}

SEXP savvy_NativeValues_put__impl(SEXP self__, SEXP c_arg__first, SEXP c_arg__block) {
    SEXP res = savvy_NativeValues_put__ffi(self__, c_arg__first, c_arg__block);
    return handle_result(res);
}


static const R_CallMethodDef CallEntries[] = {
    {"savvy_native_arguments__impl", (DL_FUNC) &savvy_native_arguments__impl, 1},
    {"savvy_native_columns__impl", (DL_FUNC) &savvy_native_columns__impl, 1},
    {"savvy_NativeCall_progress__impl", (DL_FUNC) &savvy_NativeCall_progress__impl, 1},
    {"savvy_NativeCall_stop__impl", (DL_FUNC) &savvy_NativeCall_stop__impl, 1},
    {"savvy_NativeCall_wait__impl", (DL_FUNC) &savvy_NativeCall_wait__impl, 1},
    {"savvy_NativeRequest_assay__impl", (DL_FUNC) &savvy_NativeRequest_assay__impl, 2},
    {"savvy_NativeRequest_file__impl", (DL_FUNC) &savvy_NativeRequest_file__impl, 3},
    {"savvy_NativeRequest_input__impl", (DL_FUNC) &savvy_NativeRequest_input__impl, 2},
    {"savvy_NativeRequest_matrix__impl", (DL_FUNC) &savvy_NativeRequest_matrix__impl, 6},
    {"savvy_NativeRequest_new__impl", (DL_FUNC) &savvy_NativeRequest_new__impl, 1},
    {"savvy_NativeRequest_one__impl", (DL_FUNC) &savvy_NativeRequest_one__impl, 3},
    {"savvy_NativeRequest_start__impl", (DL_FUNC) &savvy_NativeRequest_start__impl, 1},
    {"savvy_NativeRequest_table__impl", (DL_FUNC) &savvy_NativeRequest_table__impl, 3},
    {"savvy_NativeRequest_vector__impl", (DL_FUNC) &savvy_NativeRequest_vector__impl, 4},
    {"savvy_NativeValues_new__impl", (DL_FUNC) &savvy_NativeValues_new__impl, 3},
    {"savvy_NativeValues_put__impl", (DL_FUNC) &savvy_NativeValues_put__impl, 3},
    {NULL, NULL, 0}
};

void R_init_genebag(DllInfo *dll) {
    R_registerRoutines(dll, NULL, CallEntries, NULL, NULL);
    R_useDynamicSymbols(dll, FALSE);

    // Functions for initialization, if any.

}
