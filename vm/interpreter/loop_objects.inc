// Part of loop.inc: fields, arrays, allocation and type tests.

#define FIELD_OFFSET ((uint32_t)pc->wide)

#define STORE_REF(holder, offset, value)                                                  \
    do {                                                                                  \
        if (TRACKING) {                                                                   \
            SAVE();                                                                       \
            track_store(t, holder, offset, load_ref(&layout, holder, offset), value);     \
        }                                                                                 \
        store_ref(&layout, holder, offset, value);                                        \
    } while (0)

#define GET(name, Type, make)                           \
    do_##name : FAIL_IF(!B.ref, null_pointer);          \
    A = make(OBJECT_FIELD(Type, B.ref, FIELD_OFFSET));  \
    NEXT(1)

#define PUT(name, Type, value)                               \
    do_##name : FAIL_IF(!A.ref, null_pointer);               \
    OBJECT_FIELD(Type, A.ref, FIELD_OFFSET) = (Type)(value); \
    NEXT(1)

#define STATIC(Type) OBJECT_FIELD(Type, pc[1].cls->mirror, FIELD_OFFSET)

// Declares `array` and `index`, both checked.
#define ELEMENT(array_slot, index_slot, failure)      \
    Object *const array = (array_slot).ref;           \
    const uint32_t index = (uint32_t)(index_slot).i;  \
    FAIL_IF(!array, null_pointer);                    \
    FAIL_IF(index >= (uint32_t)length_of(&layout, array), failure)

#define ELEMENTS(Type) ((Type *)((uint8_t *)array + array_base(&layout, sizeof(Type))))

#define LOAD_ELEMENT(name, value)          \
    do_##name : {                          \
        ELEMENT(B, C, load_out_of_bounds); \
        A = (value);                       \
        NEXT(1);                           \
    }

#define STORE_ELEMENT(name, Type, value)       \
    do_##name : {                              \
        ELEMENT(A, B, store_out_of_bounds);    \
        ELEMENTS(Type)[index] = (Type)(value); \
        NEXT(1);                               \
    }

GET(get_byte, int8_t, value_int);
GET(get_char, uint16_t, value_int);
GET(get_short, int16_t, value_int);
GET(get_32, int32_t, value_int);
GET(get_64, int64_t, value_long);
PUT(put_boolean, int8_t, B.i & 1);
PUT(put_8, int8_t, B.i);
PUT(put_16, int16_t, B.i);
PUT(put_32, int32_t, B.i);
PUT(put_64, int64_t, B.j);

do_get_ref:
    FAIL_IF(!B.ref, null_pointer);
    A = value_ref(load_ref(&layout, B.ref, FIELD_OFFSET));
    NEXT(1);

do_get_referent:
    FAIL_IF(!B.ref, null_pointer);
    A = value_ref(load_ref(&layout, B.ref, FIELD_OFFSET));
    if (TRACKING && A.ref) track_revival(t, A.ref);
    NEXT(1);

do_put_ref:
    FAIL_IF(!A.ref, null_pointer);
    STORE_REF(A.ref, FIELD_OFFSET, B.ref);
    NEXT(1);

do_get_static:
    A = object_load(t->vm, pc[1].cls->mirror, FIELD_OFFSET, (BasicType)pc[1].index);
    NEXT(2);

do_get_static_boolean:
    A = value_int(STATIC(uint8_t));
    NEXT(2);

do_get_static_32:
    A = value_int(STATIC(int32_t));
    NEXT(2);

do_get_static_64:
    A = value_long(STATIC(int64_t));
    NEXT(2);

do_get_static_ref:
    A = value_ref(load_ref(&layout, pc[1].cls->mirror, FIELD_OFFSET));
    NEXT(2);

do_put_static:
    object_store_primitive(pc[1].cls->mirror, FIELD_OFFSET, (BasicType)pc[1].index, B);
    NEXT(2);

do_put_static_32:
    STATIC(int32_t) = B.i;
    NEXT(2);

do_put_static_64:
    STATIC(int64_t) = B.j;
    NEXT(2);

do_put_static_ref:
    STORE_REF(pc[1].cls->mirror, FIELD_OFFSET, B.ref);
    NEXT(2);

do_load_kept:
    A = value_ref(kept_object(t->vm, &layout, pc[1].cls, pc->wide));
    NEXT(2);

do_load_mirror:
    A = value_ref(pc[1].cls->mirror);
    NEXT(2);

do_arraylength:
    FAIL_IF(!B.ref, null_pointer);
    A = value_int(length_of(&layout, B.ref));
    NEXT(1);

LOAD_ELEMENT(baload, value_int(ELEMENTS(int8_t)[index]))
LOAD_ELEMENT(caload, value_int(ELEMENTS(uint16_t)[index]))
LOAD_ELEMENT(saload, value_int(ELEMENTS(int16_t)[index]))
LOAD_ELEMENT(iaload, value_int(ELEMENTS(int32_t)[index]))
LOAD_ELEMENT(laload, value_long(ELEMENTS(int64_t)[index]))
LOAD_ELEMENT(aaload, value_ref(load_ref(&layout, array, element_offset(&layout, (int32_t)index))))
STORE_ELEMENT(bastore, int8_t, class_of(t->vm, &layout, array)->element_type == TYPE_BOOLEAN ? C.i & 1 : C.i)
STORE_ELEMENT(castore, int16_t, C.i)
STORE_ELEMENT(iastore, int32_t, C.i)
STORE_ELEMENT(lastore, int64_t, C.j)

do_aastore: {
    ELEMENT(A, B, store_out_of_bounds);
    Object *const value = C.ref;
    if (value && UNLIKELY(!is_subtype(class_of(t->vm, &layout, value), class_of(t->vm, &layout, array)->component))) {
        THROW(throw_bad_element(t, class_of(t->vm, &layout, C.ref)));
    }
    STORE_REF(A.ref, element_offset(&layout, B.i), C.ref);
    NEXT(1);
}

load_out_of_bounds:
    THROW(throw_out_of_bounds(t, C.i, length_of(&layout, B.ref)));

store_out_of_bounds:
    THROW(throw_out_of_bounds(t, B.i, length_of(&layout, A.ref)));

do_new_instance: {
    Object *object = bump(t, &layout, pc[1].cls, (uint32_t)pc->wide);
    if (UNLIKELY(!object)) {
        SAVE();
        object = heap_new_instance(t, pc[1].cls, ALLOCATION_NEW);
        FAIL_IF(!object, exception);
    } else if (TRACKING) {
        SAVE();
        track_allocation(t, object, pc[1].cls, (uint32_t)pc->wide, ALLOCATION_NEW, true);
    }
    A = value_ref(object);
    NEXT(2);
}

do_new_array: {
    const uint64_t size = align_up(layout.byte_array_base + ((uint64_t)(uint32_t)B.i << pc[1].cls->element_shift),
                                   OBJECT_ALIGNMENT);
    Object *array = B.i >= 0 ? bump(t, &layout, pc[1].cls, size) : NULL;
    if (UNLIKELY(!array)) {
        SAVE();
        array = new_array_checked(t, pc[1].cls, B.i);
        FAIL_IF(!array, exception);
    } else {
        OBJECT_FIELD(int32_t, array, layout.header_size) = B.i;
        if (TRACKING) {
            SAVE();
            track_allocation(t, array, pc[1].cls, size, ALLOCATION_ARRAY, true);
        }
    }
    A = value_ref(array);
    NEXT(2);
}

do_new_matrix: {
    SAVE();
    Object *matrix = new_matrix(t, pc[1].cls, &B, pc->wide);
    FAIL_IF(!matrix, exception);
    A = value_ref(matrix);
    NEXT(2);
}

do_check_cast:
    if (B.ref && UNLIKELY(!passes_type_test(t->vm, pc, object_class_id(&layout, B.ref)))) {
        THROW(throw_bad_cast(t, class_of(t->vm, &layout, B.ref), pc[1].cls));
    }
    NEXT(2);

do_instance_of: {
    const bool passes = B.ref && passes_type_test(t->vm, pc, object_class_id(&layout, B.ref));
    A = value_bool(passes);
    NEXT(2);
}
