SEXP savvy_native_arguments__ffi(SEXP c_arg__command);
SEXP savvy_native_columns__ffi(SEXP c_arg__text);

// methods and associated functions for NativeCall
SEXP savvy_NativeCall_progress__ffi(SEXP self__);
SEXP savvy_NativeCall_stop__ffi(SEXP self__);
SEXP savvy_NativeCall_wait__ffi(SEXP self__);

// methods and associated functions for NativeRequest
SEXP savvy_NativeRequest_assay__ffi(SEXP self__, SEXP c_arg__names);
SEXP savvy_NativeRequest_file__ffi(SEXP self__, SEXP c_arg__name, SEXP c_arg__content);
SEXP savvy_NativeRequest_input__ffi(SEXP self__, SEXP c_arg__path);
SEXP savvy_NativeRequest_matrix__ffi(SEXP self__, SEXP c_arg__name, SEXP c_arg__container, SEXP c_arg__values, SEXP c_arg__rows, SEXP c_arg__columns);
SEXP savvy_NativeRequest_new__ffi(SEXP c_arg__command);
SEXP savvy_NativeRequest_one__ffi(SEXP self__, SEXP c_arg__name, SEXP c_arg__value);
SEXP savvy_NativeRequest_start__ffi(SEXP self__);
SEXP savvy_NativeRequest_table__ffi(SEXP self__, SEXP c_arg__name, SEXP c_arg__table);
SEXP savvy_NativeRequest_vector__ffi(SEXP self__, SEXP c_arg__name, SEXP c_arg__cells, SEXP c_arg__ids);

// methods and associated functions for NativeValues
SEXP savvy_NativeValues_new__ffi(SEXP c_arg__rows, SEXP c_arg__columns, SEXP c_arg__is_by_column);
SEXP savvy_NativeValues_put__ffi(SEXP self__, SEXP c_arg__first, SEXP c_arg__block);
